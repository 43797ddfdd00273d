"""The options in mkdocs.yml. The docs' table and the JSON Schema are made from these."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from mkdocs.config import config_options as c
from mkdocs.config.base import (
    BaseConfigOption,
    Config,
    ConfigErrors,
    ConfigWarnings,
    ValidationError,
)

from mkdocs_ko_translate.checks.fault import Severity
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.protection import SWITCHES
from mkdocs_ko_translate.checks.rules import ALWAYS_ERRORS, CHECKS
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.strict_yaml import refuse_repeats
from mkdocs_ko_translate.glossary.terms import did_you_mean, merge, refuse_unknown, terms_from_yaml
from mkdocs_ko_translate.llm.presets import MODEL_ARGUMENT, PRESETS, Model, choose_model
from mkdocs_ko_translate.markup.code_blocks import ALL_CODE
from mkdocs_ko_translate.site.project import NAME, Exclude, Project
from mkdocs_ko_translate.translation.settings import Budget, Settings

T = TypeVar("T", bound=BaseConfigOption[Any])

SEVERITIES = ("error", "warning", "off")
RANGES = {"concurrency": (1, 256), "context_tokens": (1024, 10**7), "timeout": (0.1, 86_400)}
_LONGEST_INSTRUCTIONS = 20_000


def option(kind: T, about: str) -> T:
    kind.__doc__ = about
    return kind


class ModelOptions(Config):
    """The options that name a model and say how to reach it."""

    provider = option(
        c.Choice([*PRESETS, "none"], default="local"),
        "Who translates. `local` is the embedded model, `command` is any program, and `none` uses "
        "only what is stored.",
    )
    model = option(
        c.Optional(c.Type(str)),
        "The model's name; each provider has a default. For `local`, a GGUF file or "
        "`owner/repository/file.gguf@revision` on Hugging Face.",
    )
    command = option(
        c.Optional(c.Type((list, str))),
        "For `provider: command`, the program and its arguments, as a list.",
    )
    base_url = option(c.Optional(c.Type(str)), "The address of any compatible server.")
    api_key_env = option(
        c.Optional(c.Type(str)),
        "The environment variable that holds the key. With `base_url`, no key is sent without it.",
    )
    concurrency = option(c.Optional(c.Type(int)), "The most requests at a time.")
    context_tokens = option(c.Optional(c.Type(int)), "The model's context, which sizes requests.")
    timeout = option(c.Optional(c.Type((int, float))), "Seconds to wait for one reply.")
    body = option(c.Type(dict, default={}), "Fields to add to each request. `null` removes one.")
    headers = option(c.DictOfItems(c.Type(str), default={}), "Headers to add to each request.")


class Options(ModelOptions):
    """All the options of the plugin, as the user wrote them."""

    fallback_model = option(
        c.Optional(c.Type((str, dict))),
        "A stronger model for the segments that fail with the first: a name, or the options above.",
    )
    proofread = option(
        c.Optional(c.Type(bool)),
        "Whether the editor reads every new line, or only flagged ones. On for a strong model.",
    )
    proofread_model = option(
        c.Optional(c.Type((str, dict))),
        "The editor, given like `fallback_model`. By default that model, or else the first.",
    )
    budget = option(
        c.Optional(c.Type((str, int, float))),
        "Where one run stops: `$2` or `500000 tokens`.",
    )
    glossary = option(
        c.Type(dict, default={}), "Terms to `keep` or `translate`, and `files` of them."
    )
    vocabulary = option(
        c.Type(bool, default=True), "Whether a small model gets hints at the usual Korean of terms."
    )
    style = option(
        c.Choice(["합니다체", "해요체", "한다체"], default="합니다체"), "How sentences end."
    )
    instructions = option(c.Type(str, default=""), "Your own style guide, sent with each request.")
    protect = option(
        c.DictOfItems(c.Type(bool), default={}), "Switches for text protected without a glossary."
    )
    code = option(
        c.DictOfItems(c.Type(bool), default={}),
        "Switches for the prose in code blocks: `comments`, `docstrings` and `diagrams`.",
    )
    checks = option(
        c.Type(dict, default={}), "The severity of each check: `error`, `warning` or `off`."
    )
    exclude = option(
        c.Type((list, str), default=[]), "Gitignore-style patterns of pages never to send."
    )
    cache_dir = option(c.Type(str, default=".cache/plugin/ko-translate"), "Where replies are kept.")
    catalog_dir = option(c.Type(str, default="translations/ko"), "Where the PO files are.")
    publish = option(
        c.Choice(["all", "reviewed"], default="all"),
        "`reviewed` publishes only entries whose fuzzy flag a person has cleared.",
    )
    output = option(
        c.Choice(["both", "korean"], default="both"),
        "`korean` builds the Korean site alone, at the root.",
    )
    notice: c.Type[Any] = option(
        c.Type((bool, str), default=True),
        "The notice above a page: your own words for machine translation, or `false` for none.",
    )

    def validate(self) -> tuple[ConfigErrors, ConfigWarnings]:
        """MkDocs only warns of an unknown option, and a misspelt `exclude` would leak pages."""
        known = [*Options(), "enabled"]
        unknown = [name for name in self if name not in known]
        if unknown:
            error = ValidationError(f"it is unknown. {did_you_mean(unknown[0], known)}")
            return [(unknown[0], error)], []
        for name, kind in self._schema:  # `OpenAI`, or Hangul as macOS decomposes it
            if isinstance(kind, c.Choice) and isinstance(self[name], str):
                self[name] = unicodedata.normalize("NFC", self[name]).lower()
        return super().validate()


def load_project(
    options: Options, path: Path, docs_dir: Path, site_dir: Path, site_name: str
) -> Project:
    """Check what the types alone cannot, and resolve paths. Each error names its option."""
    path = path.absolute()
    root = path.parent
    # YAML keeps the last of two `exclude`s, or of a term's two renderings. TOML refuses them.
    if path.is_file() and path.suffix.lower() != ".toml":
        refuse_repeats(path.read_bytes(), path.name, NAME)
    files = _listed(options.glossary.get("files"), "glossary.files")
    if len(options.instructions) > _LONGEST_INSTRUCTIONS:
        raise InputError(
            f"option 'instructions': keep it under {_LONGEST_INSTRUCTIONS:,} characters."
        )
    models = _models(options, root)
    editor = _other_model(options, "proofread_model", root)
    severities = _severities(options.checks)
    settings = Settings(
        policy=_policy(options, root, files, site_name, severities),
        models=(),
        cache_dir=_folder(options, "cache_dir", root, docs_dir, site_dir),
        catalog_dir=_folder(options, "catalog_dir", root, docs_dir, site_dir),
        instructions=options.instructions.strip(),
        budget=_budget(options.budget),
        reviewed_only=options.publish == "reviewed",
        vocabulary=options.vocabulary,
        missing=severities.get("missing", "error"),
    )
    in_files = tuple(model.for_files() for model in models)
    in_files = in_files or (choose_model("openai", name=options.model, body=options.body),)
    for_files = _with_models(settings, in_files, editor and editor.for_files(), options.proofread)
    settings = _with_models(
        replace(settings, for_files=for_files), models, editor, options.proofread
    )
    lines = [line for text in _listed(options.exclude, "exclude") for line in text.splitlines()]
    try:
        exclude = Exclude(lines, root, docs_dir)
    except ValueError as error:
        raise InputError(f"option 'exclude': {error}. Write gitignore-style patterns.") from error
    paths = tuple(root / name for name in files)
    korean_only = options.output == "korean"
    refuse_unknown(options.code, sorted(ALL_CODE), "option 'code'")
    code = frozenset(kind for kind, is_on in options.code.items() if is_on)
    return Project(
        settings, site_name, root, site_dir, exclude, paths, korean_only, options.notice, code
    )


def _with_models(
    settings: Settings, models: tuple[Model, ...], editor: Model | None, proofread: bool | None
) -> Settings:
    if proofread is None:
        # A fallback was chosen for the few lines that fail, so it alone is no leave to send all.
        decisive = [editor] if editor else models[:1]
        proofread = any(not model.is_small for model in decisive)
    editor = editor or next(reversed(models), None)
    return replace(settings, models=models, editor=editor, edits_every_line=proofread)


def _policy(
    options: Options,
    root: Path,
    files: list[str],
    site_name: str,
    severities: Mapping[str, Severity],
) -> Policy:
    refuse_unknown(options.glossary, ("keep", "translate", "files"), "option 'glossary'")
    refuse_unknown(options.protect, SWITCHES, "option 'protect'")
    terms = list(terms_from_yaml(options.glossary, "option 'glossary'"))
    if files:
        from mkdocs_ko_translate.glossary.files import read_glossary

        terms += [term for name in files for term in read_glossary(root / name, name)]
    unprotected = sorted(name for name, is_on in options.protect.items() if not is_on)
    return Policy(
        merge(terms),
        style=options["style"],
        instructions=options.instructions,
        unprotected=unprotected,
        site_name=site_name,
        severities={n: s for n, s in severities.items() if n in CHECKS},
    )


def _severities(checks: Mapping[str, Any]) -> dict[str, Severity]:
    for name in checks.keys() & {"bounds", "negation", "direction"}:
        raise InputError(
            f"option 'checks.{name}': the editor now reads for this, as the option `proofread` "
            "says. Remove this line."
        )
    refuse_unknown(checks, [*CHECKS, "missing"], "option 'checks'")
    # YAML reads `off` as false.
    severities = {name: "off" if value is False else value for name, value in checks.items()}
    for name, severity in severities.items():
        refuse_unknown([severity], SEVERITIES, f"option 'checks.{name}'")
        if name in ALWAYS_ERRORS and severity != "error":
            raise InputError(
                f"option 'checks.{name}': pages would break without it. Remove this line."
            )
    return severities  # type: ignore[return-value]


def _models(options: Options, root: Path) -> tuple[Model, ...]:
    if options.provider == "none":
        return ()
    first = _model({name: options[name] for name in ModelOptions()}, root, "")
    fallback = _other_model(options, "fallback_model", root)
    return (first, fallback) if fallback else (first,)


def _other_model(options: Options, name: str, root: Path) -> Model | None:
    """Read an option that gives a model by how it differs from the first."""
    if not (given := options[name]):
        return None
    first = {field: options[field] for field in ModelOptions()}
    changes: Any = {"model": given} if isinstance(given, str) else given
    refuse_unknown(changes, first, f"option '{name}'")
    # Another server never inherits the first one's key or headers.
    is_elsewhere = {"provider", "base_url", "command"} & changes.keys()
    provider = "command" if "command" in changes else options.provider
    other = ModelOptions()
    other.load_dict(({"provider": provider} if is_elsewhere else first) | changes)
    for field, error in other.validate()[0]:
        raise InputError(f"option '{name}.{field}': {error}")
    if other.provider == "none":
        return None
    model = _model(other, root, f"{name}.")
    if "model" in changes and not (is_elsewhere or model.takes_a_name):
        raise InputError(
            f"option '{name}': the program would not learn this name. Put '{MODEL_ARGUMENT}' among "
            "the arguments in `command`, or give this model a `command` of its own."
        )
    return model


def _model(given: Mapping[str, Any], root: Path, prefix: str) -> Model:
    def refuse(name: str, fix: str) -> InputError:
        return InputError(f"option '{prefix}{name}': {fix}")

    for name, (low, high) in RANGES.items():
        value = given[name]
        if value is not None and (value is True or not low <= value <= high):
            raise refuse(name, f"{value} is out of range. Give a number from {low:,} to {high:,}.")
    if address := given["base_url"]:
        if not _is_address(address):
            raise refuse("base_url", "write a whole address, such as http://127.0.0.1:8080/v1.")
        if given["provider"] == "local":
            raise refuse("base_url", "the embedded model has no address. Add `provider: openai`.")
    if given["api_key_env"] and not re.fullmatch(r"[A-Za-z_]\w{0,60}", given["api_key_env"]):
        raise refuse("api_key_env", "give the name of an environment variable, not the key itself.")
    for name, value in given["headers"].items():
        if not (re.fullmatch(r"[\w-]+", name, re.ASCII) and re.fullmatch("[ -~]*", value.strip())):
            raise refuse("headers", f"{name!r} must be one line of ASCII text.")
    choices = {name: value for name, value in given.items() if name not in ("provider", "model")}
    choices["command"] = _command(given, prefix)
    return choose_model(given["provider"], name=given["model"], folder=root, **choices)


def _command(given: Mapping[str, Any], prefix: str) -> tuple[str, ...]:
    name = f"{prefix}command"
    command = tuple(_listed(given["command"], name))
    if given["provider"] != "command":
        if command:
            raise InputError(f"option '{name}': it is run only with `provider: command`.")
        return ()
    is_one_line = isinstance(given["command"], str) and " " in given["command"]
    if is_one_line or not (command and command[0]):
        raise InputError(
            f"option '{name}': no shell reads it, so list the program and each argument, such as "
            "`[llm, -m, gpt-6-luna]`."
        )
    if not given["model"] and MODEL_ARGUMENT in "".join(command):
        raise InputError(f"option '{name}': it has {MODEL_ARGUMENT}, so set `model`.")
    for other in ("base_url", "api_key_env", "body", "headers"):
        if given[other]:
            raise InputError(f"option '{prefix}{other}': a command would not get it. Remove it.")
    return command


def _is_address(text: str) -> bool:
    try:
        address = urlsplit(text)
        return address.scheme in ("http", "https") and bool(address.hostname) and address.port != 0
    except ValueError:
        return False


def _budget(value: object) -> Budget | None:
    if value is None:
        return None
    text = re.sub(r"[\s,_]", "", str(value).lower())
    if dollars := re.fullmatch(r"\$(\d*\.?\d+)|(\d*\.?\d+)(?:usd|\$)", text):
        return Budget(float(dollars[1] or dollars[2]), "dollars")
    if tokens := re.fullmatch(r"(\d+)(?:tokens)?", text):
        return Budget(int(tokens[1]), "tokens")
    raise InputError(f"option 'budget': {value!r} has no unit. Write `$2.50` or `500000 tokens`.")


def _folder(options: Options, name: str, root: Path, docs_dir: Path, site_dir: Path) -> Path:
    folder = (root / Path(options[name]).expanduser()).resolve()
    if folder.is_relative_to(site_dir.resolve()):
        raise InputError(
            f"option '{name}': it lies in `site_dir`, which each build empties. Move it out."
        )
    # Where the docs are the whole project, the hosts keep our folders out of the site.
    if folder.is_relative_to(docs_dir.resolve()) and docs_dir.resolve() != root.resolve():
        raise InputError(
            f"option '{name}': it lies in `docs_dir`, which is published. Move it out."
        )
    if root.resolve().is_relative_to(folder):
        raise InputError(f"option '{name}': give it a folder of its own.")
    return folder


def _listed(value: object, name: str) -> list[str]:
    items: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
    for item in items:
        if not isinstance(item, str):
            raise InputError(f"option '{name}': YAML read an item as {item!r}. Put it in quotes.")
    return items
