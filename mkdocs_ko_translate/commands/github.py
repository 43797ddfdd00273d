"""GitHub workflows for a site. The manual shows them as they are made here."""

from __future__ import annotations

import json
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import distribution, entry_points, packages_distributions, version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import click
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mkdocs_ko_translate.commands.ways import variables_for
from mkdocs_ko_translate.files import relative_path
from mkdocs_ko_translate.git import ask_git, folders_to_root
from mkdocs_ko_translate.glossary.writing import edit_option
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.config_editing import options_as_written
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.hosts.raw_config import as_mapping, load_document, load_raw
from mkdocs_ko_translate.llm.endpoint import Endpoint
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.raw_yaml import Tagged, dump_yaml
from mkdocs_ko_translate.site.english.pages import read_source
from mkdocs_ko_translate.site.project import NAME, display_path

CHECK, TRANSLATE = "ko-check.yml", "ko-translate.yml"
PACKAGE = "mkdocs-ko-translate"
ADDRESS_VARIABLE = "KO_TRANSLATE_REPOSITORY"
_UNKNOWN_ADDRESS = f"${{{{ vars.{ADDRESS_VARIABLE} }}}}"
_GENERATOR = re.compile(r"(?im)^(?:mkdocs|zensical|properdocs)")


@dataclass(frozen=True, slots=True)
class Workflows:
    """What the workflows say of a site. The defaults are the manual's example."""

    installs: Sequence[str] = ("-r requirements.txt", f'"{PACKAGE} @ git+{_UNKNOWN_ADDRESS}"')
    """The arguments of each `pip install`."""
    environment: Mapping[str, str] = field(
        default_factory=lambda: {"OPENAI_API_KEY": "${{ secrets.OPENAI_API_KEY }}"}
    )
    python: str = "3.13"
    branch: str = "main"
    cache: str = ".cache/plugin/ko-translate"
    folder: str = ""
    """Where the commands run, if not at the root."""
    flags: Sequence[str] = ()
    """`-f` and `--host`, where they are needed."""

    def text(self, name: str) -> str:
        templates = Environment(
            block_start_string="<%",  # GitHub has the braces
            block_end_string="%>",
            variable_start_string="<<",
            variable_end_string=">>",
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            undefined=StrictUndefined,
            trim_blocks=True,
            keep_trailing_newline=True,
        )
        templates.filters["yaml"] = lambda text: dump_yaml([text])[2:-1]
        return templates.get_template(name).render(
            asdict(self),
            command=lambda *words: shlex.join(["ko-translate", *words, *self.flags]),
        )


def set_up_github(choice: SiteChoice, host: Host, model: Model | None) -> None:
    """Write the workflows that the repository lacks, and say what is left to do on GitHub."""
    root = folders_to_root(host.project.root.resolve())[-1]
    folder = root / ".github" / "workflows"
    existing = "\n".join(map(read_source, folder.glob("*.y*ml")))
    wanted = {CHECK: "ko-translate check"}
    # A runner has neither the programs nor the servers of this machine.
    if model and not model.command and (model.preset.is_hosted or model.base_url):
        wanted[TRANSLATE] = "ko-translate (translate|pull-request)"
    else:
        click.echo("A workflow cannot use this provider: run `ko-translate translate`, and commit.")
    names = [
        name
        for name, command in wanted.items()
        if not ((folder / name).exists() or re.search(command, existing))
    ]
    if not names:
        click.echo(f"{display_path(folder)} has such workflows already, so none was written.")
        return
    workflows = _workflows_for(choice, host, model, root)
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_bytes(workflows.text(name).encode())
        click.echo(f"Wrote {display_path(folder / name)}.")
    _let_english_run_ahead(host)
    if _UNKNOWN_ADDRESS in workflows.installs[-1]:
        click.echo(f"On GitHub, set the variable {ADDRESS_VARIABLE} to this plugin's git URL.")
    if model and TRANSLATE in names:
        if Endpoint(model.base_url).is_loopback:
            click.echo(f"GitHub cannot reach that server: name your own runner in {TRANSLATE}.")
        for name in _secrets(host, model):
            click.echo(f"On GitHub, add the secret {name}.")
        click.echo("On GitHub, let Actions create pull requests: Settings > Actions > General.")


def _workflows_for(choice: SiteChoice, host: Host, model: Model | None, root: Path) -> Workflows:
    config = host.project.root.resolve() / host.config_path.name  # which may be a link
    # Snippets are found from the working folder, so the runner's is the one that works here.
    here = Path.cwd().resolve()
    if not (here.is_relative_to(root) and config.is_relative_to(here)):
        here = config.parent
    is_found = config.parent == here and not choice.path
    flags = [] if is_found else ["-f", config.relative_to(here).as_posix()]
    if choice.host or host.name == "zensical":
        flags += ["--host", host.name]
    environment = {name: f"${{{{ secrets.{name} }}}}" for name in _secrets(host, model)}
    provider = options_as_written(config).get("provider")
    if model and isinstance(provider, Tagged):  # `!ENV NAME`, or `!ENV [NAME, none]`
        variable = provider.node.value
        environment[variable if isinstance(variable, str) else variable[0].value] = model.provider
    site = site_requirements(config) or _installed_requirements(config)
    return Workflows(
        installs=[*filter(None, [site]), _plugin_requirement(host)],
        environment=environment,
        python=f"{sys.version_info.major}.{sys.version_info.minor}",
        branch=_default_branch(root),
        cache=relative_path(host.project.settings.cache_dir, root),
        folder="" if here == root else here.relative_to(root).as_posix(),
        flags=flags,
    )


def _secrets(host: Host, model: Model | None) -> list[str]:
    settings = host.project.settings
    models = filter(None, [model, *settings.models, settings.editor])
    return list(dict.fromkeys(name for each in models for name in variables_for(each)))


def _let_english_run_ahead(host: Host) -> None:
    """Or a contributor who has no key could not pass the check."""
    checks = options_as_written(host.config_path).get("checks", {})
    if isinstance(checks, dict) and "missing" in checks:
        return
    if edit_option(host.config_path, NAME, "checks", lambda own: own.update(missing="warning")):
        click.echo("English that has no Korean yet is now a warning (checks.missing).")
    else:
        click.echo("Set the option checks.missing to warning, or new English will fail the check.")


def _default_branch(root: Path) -> str:
    remote = ask_git(root, "symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    usual = ask_git(root, "branch", "--list", "--format=%(refname:short)", "main", "master")
    current = ask_git(root, "branch", "--show-current")
    return remote.removeprefix("origin/") or usual.partition("\n")[0] or current or "main"


def site_requirements(config: Path) -> str:
    """Give pip's arguments for what the repository says its docs need, or nothing."""
    folders = folders_to_root(config.absolute().parent)

    def from_root(path: Path) -> str:
        return path.relative_to(folders[-1]).as_posix()

    patterns = ("*requirements*.txt", "requirements/*.txt", "doc*/**/requirements*.txt")
    files = [path for folder in folders for each in patterns for path in sorted(folder.glob(each))]
    for path in sorted(files, key=lambda path: "doc" not in from_root(path)):
        if _GENERATOR.search(read_source(path)):
            return shlex.join(["-r", from_root(path)])
    for folder in folders:
        path = folder / "pyproject.toml"
        project = load_document(path) if path.is_file() else {}
        if group := _docs_group(project.get("dependency-groups", {})):
            return shlex.join(["--group", f"{from_root(path)}:{group}"])
        if extra := _docs_group(project.get("project", {}).get("optional-dependencies", {})):
            return shlex.quote(f"./{from_root(folder)}".removesuffix("/.") + f"[{extra}]")
    return ""


def _docs_group(groups: Mapping[str, Sequence[object]]) -> str:
    names = [name for name in groups if any(_GENERATOR.match(str(item)) for item in groups[name])]
    return min(names, key=lambda name: "doc" not in name, default="")


def _installed_requirements(config: Path) -> str:
    """Give pip's arguments for the packages here that have the site's theme and plugins."""
    raw = load_raw(config)
    theme, extensions = raw.get("theme"), as_mapping(raw.get("markdown_extensions"))
    entries: dict[str, list[Any]] = {
        "mkdocs.themes": [theme.get("name") if isinstance(theme, dict) else theme],
        "mkdocs.plugins": [name for name in as_mapping(raw.get("plugins")) if name != NAME],
        "markdown.extensions": list(extensions),
    }
    packages = {
        entry.dist.name
        for group, names in entries.items()
        for entry in entry_points(group=group)
        if entry.name in names and entry.dist
    }
    owners = packages_distributions()  # an extension may also be named by its module
    packages.update(*(owners.get(name.partition(".")[0], ()) for name in extensions))
    return " ".join(f"{name}=={version(name)}" for name in sorted(packages))


def _plugin_requirement(host: Host) -> str:
    """The plugin is not on PyPI, so it comes from the repository that it was installed from."""
    origin = json.loads(distribution(PACKAGE).read_text("direct_url.json") or "{}")
    address, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if address.startswith("file:") and not commit:
        clone = Path(url2pathname(urlsplit(address).path))
        if (clone / ".git").exists():  # and not a copy inside some other repository
            address = ask_git(clone, "remote", "get-url", "origin")
            commit = ask_git(clone, "rev-parse", "HEAD")
    # A runner has no SSH key, and a token in the address must not be committed.
    found = re.fullmatch(r"(?:https://(?:[^/]*@)?|(?:ssh://)?git@)([\w.-]+)[:/]([\w./-]+)", address)
    source = f"https://{found[1]}/{found[2]}@{commit}" if found and commit else _UNKNOWN_ADDRESS
    extra = "[zensical]" if host.name == "zensical" else ""
    return f'"{PACKAGE}{extra} @ git+{source}"'
