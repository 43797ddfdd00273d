"""`ko-translate init`: show what a Korean edition would cost, and set it up."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.commands import ways
from mkdocs_ko_translate.commands.console import site_options
from mkdocs_ko_translate.commands.github import set_up_github, site_requirements
from mkdocs_ko_translate.commands.init_options import names_to_keep, release_notes
from mkdocs_ko_translate.commands.workspace import Workspace, open_host, open_workspace
from mkdocs_ko_translate.config import Options, load_project
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.files import relative_path, replace_file
from mkdocs_ko_translate.git import folders_to_root
from mkdocs_ko_translate.glossary.writing import entry_data
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.config_editing import add_plugin, options_as_written
from mkdocs_ko_translate.hosts.host import Host, has_plugin
from mkdocs_ko_translate.llm.presets import PRESETS, Model
from mkdocs_ko_translate.raw_yaml import Tagged
from mkdocs_ko_translate.report.finding import without_controls
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.report.shell import command_line
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.pages import read_source
from mkdocs_ko_translate.site.project import display_path

# As MkDocs and Python say it.
_NOT_INSTALLED = re.compile("plugin is not installed|No module named|Unrecognised theme")

ModelChoice = dict[str, Any]
"""The options that name a model, as far as the user has given them."""


@click.command()
@site_options
@click.option("-y", "--yes", is_flag=True, help="Ask nothing, and take what is proposed.")
@click.option(
    "--provider",
    type=click.Choice(ways.WAYS, case_sensitive=False),
    metavar="NAME",
    help=f"Who translates: {', '.join(ways.WAYS)}. [default: local]",
)
@click.option("--model", metavar="NAME", help="Another model than the provider's default.")
@click.option("--base-url", metavar="URL", help="The address of a server of your own.")
@click.option("--api-key-env", metavar="NAME", help="The environment variable that has its key.")
@click.option("--command", metavar='"PROGRAM ARGS"', help="A program to use as the model.")
@click.option("--github", is_flag=True, help="Write workflows that check and translate.")
def init(choice: SiteChoice, yes: bool, github: bool, **flags: str | None) -> None:
    """Show the price and time of each way to translate a site, and add the plugin to it.

    Nothing is sent, and a second run changes nothing.

    Example: ko-translate init --yes --provider openai --github
    """
    config, host_name = choice.resolve()
    chosen = {name: value for name, value in flags.items() if value}
    is_new = not has_plugin(config)
    if is_new:
        with _naming_requirements(config):
            _add_plugin(choice, chosen, yes=yes)
    with _naming_requirements(config), open_host(choice, needs_plugin=False) as host:
        if not is_new:
            _say_it_is_there(config, _options_for(chosen, config))
        _ignore_cache(host)
        model = next(iter(host.project.settings.models), None)
        if github:
            set_up_github(choice, host, model or _model_for_ci(host, chosen))
    if is_new:
        click.echo("Install the plugin wherever else this site is built, such as in CI.")
    if host_name == "zensical":
        click.echo("Build with `ko-translate build`: `zensical build` leaves out the Korean site.")
    click.echo("\nNext:\n" + "\n".join(f"  {step}" for step in _next_steps(choice, model)))


@contextmanager
def _naming_requirements(config: Path) -> Iterator[None]:
    """Without its plugins a site has other text, so that it can be neither priced nor built."""
    try:
        yield
    except (InputError, ImportError) as error:
        if not _NOT_INSTALLED.search(str(error)):
            raise
        arguments = site_requirements(config)
        example = f": pip install {arguments}" if arguments else "."
        raise InputError(
            f"{error}\nNothing was changed. First install what the site needs, beside this "
            f"plugin{example}"
        ) from error


def _add_plugin(choice: SiteChoice, chosen: ModelChoice, *, yes: bool) -> None:
    asks = not yes and sys.stdin is not None and sys.stdin.isatty()
    click.echo("Reading the site. Nothing is sent.")
    with open_workspace(choice, needs_plugin=False) as workspace:
        host = workspace.host
        config = host.config_path
        is_open = asks and "model" not in chosen
        model = None if is_open else _model_of(_options_for(chosen, config), host)
        segments = ways.missing_segments(workspace)
        _say_size(workspace, segments)
        options, segments = _proposals(workspace, segments, asks)
        click.echo(f"\n{ways.ways_table(workspace, segments, model)}\n")
        if not (yes or asks):
            raise InputError(
                "Nothing was changed, since there is no terminal to ask at.\n"
                "Run this again with --yes --provider NAME."
            )
        model_options = _ask_for_model(chosen, host) if asks else _options_for(chosen, config)
    options = {"provider": "local"} | model_options | options
    name = display_path(config)
    if add_plugin(config, options):
        click.echo(f"Copied the inherited plugins to {name}, since its list replaces theirs.")
    way = f"the provider {options['provider']}"
    if "base_url" in options:
        way = "your server. Text goes only to `base_url`, and `provider` names its protocol"
    click.echo(f"Added the plugin to {name}, with {way}.")


def _say_size(workspace: Workspace, segments: list[Segment]) -> None:
    pages = workspace.text.site.pages.values()
    size = f"{counted(len(pages), 'page')} and {counted(ways.count_words(segments), 'word')}"
    click.echo(f"{without_controls(workspace.project.site_name)} has {size} of prose.")
    if manual := sum(bool(page.manual_page) for page in pages):
        click.echo(f"Its own Korean for {counted(manual, 'page')} is kept, and not counted.")


def _proposals(
    workspace: Workspace, segments: list[Segment], asks: bool
) -> tuple[dict[str, Any], list[Segment]]:
    """Give the options that are agreed, and what is then left to translate."""

    def agrees(option: str, proposal: str) -> bool:
        if asks:
            return click.confirm(
                "\n" + ways.wrapped(without_controls(f"{proposal}?")), default=True
            )
        click.echo("\n" + ways.wrapped(without_controls(f"{proposal}? Yes, under `{option}`.")))
        return True

    options: dict[str, Any] = {}
    for pages in release_notes(workspace, segments):
        name = pages.pattern.lstrip("/")
        reason = f"release notes, {pages.share:.0%} of the words"
        if agrees("exclude", f"Leave {name} in English ({reason})"):
            options.setdefault("exclude", []).append(pages.pattern)
            segments = [segment for segment in segments if segment.page not in pages.names]
    names, others = names_to_keep(workspace, segments)
    listed = ", ".join(term.english for term in names)
    if names and agrees("glossary.keep", f"Keep these names in English: {listed}"):
        options["glossary"] = {"keep": list(map(entry_data, names))}
    if others:
        click.echo(ways.wrapped(f"Less sure, so not added to glossary.keep: {', '.join(others)}."))
    return options, segments


def _ask_for_model(chosen: ModelChoice, host: Host) -> ModelChoice:
    """Ask for what the flags leave open, until the answers are sound."""
    while True:
        answers = dict(chosen)
        if not answers.keys() & {"provider", "base_url", "command"}:
            kinds = click.Choice(ways.WAYS, case_sensitive=False)
            answers["provider"] = click.prompt("Provider", "local", type=kinds, show_choices=False)
        way = answers.get("provider")
        if way == "command" and "command" not in answers:
            answers["command"] = click.prompt("The program and its arguments, such as llm -m NAME")
        elif way == ways.SERVER and "base_url" not in answers:
            answers["base_url"] = click.prompt("Its address, such as http://127.0.0.1:8080/v1")
            answers["model"] = click.prompt("The model's name", answers.get("model"))
            question = "The environment variable with its key (Enter for none)"
            answers["api_key_env"] = click.prompt(question, "", show_default=False)
        elif way in ("azure", "ollama", "vllm") and "model" not in answers:  # the user names these
            answers["model"] = click.prompt("The model's name", PRESETS[way].model)
        try:
            options = _options_for(answers, host.config_path)
            _model_of(options, host)
        except InputError as error:
            if answers == chosen:
                raise
            click.echo(f"Error: {error}")
        else:
            return options


def _options_for(chosen: ModelChoice, config: Path) -> ModelChoice:
    options = {name: chosen[name] for name in Options() if chosen.get(name)}
    provider = options.pop("provider", None)
    if provider == ways.SERVER and "base_url" not in options:
        raise InputError("A server of your own needs --base-url and --model.")
    if provider in (ways.SERVER, None) and "base_url" in options:
        provider = "openai"
    if "command" in options:
        options["command"] = _arguments(str(options["command"]), config.parent)
        provider = provider or "command"
    elif provider == "command":
        raise InputError('Name the program, as in --command "llm -m NAME".')
    if options and provider in (None, "none"):
        raise InputError("Name the --provider of that model.")
    return {"provider": provider, **options} if provider else {}


def _arguments(line: str, root: Path) -> list[str]:
    """Split a command line. A path is typed from here, and will be read from the site's folder."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"The command cannot be split into words: {error}.") from error
    if root.resolve() == Path.cwd().resolve():
        return words
    for number, word in enumerate(words):
        if os.path.isfile(word) and not os.path.isabs(word):
            path = relative_path(word, root)
            words[number] = path if os.path.isabs(path) else f"./{path}"
    return words


def _model_of(model_options: ModelChoice, host: Host) -> Model | None:
    """Check the options as a build would."""
    if not model_options:
        return None
    options = Options()
    options.load_dict(model_options)
    options.validate()
    site_dir = host.project.site_dir
    project = load_project(options, host.config_path, site_dir, site_dir, "")
    return next(iter(project.settings.models), None)


def _model_for_ci(host: Host, chosen: ModelChoice) -> Model | None:
    """With `provider: !ENV [NAME, none]`, there is a model only where that variable is set."""
    if "provider" not in chosen:
        return None
    written = options_as_written(host.config_path)
    plain = {n: written[n] for n in ("base_url", "api_key_env") if isinstance(written.get(n), str)}
    return _model_of(plain | _options_for(chosen, host.config_path), host)


def _say_it_is_there(config: Path, wanted: ModelChoice) -> None:
    """Another model is refused: other options may go with this one, as a key's header does."""
    written = {"provider": "local"} | options_as_written(config)
    for name, value in wanted.items():
        if written.get(name) != value and not isinstance(written.get(name), Tagged):
            raise InputError(
                f"{display_path(config)} already has the plugin, with another `{name}`. "
                "Nothing was changed: edit that option there."
            )
    click.echo(f"{display_path(config)} already has the plugin.")
    if written.get("enabled") is False:
        click.echo("Its `enabled` option switches it off. Remove that line to get a Korean site.")


def _ignore_cache(host: Host) -> None:
    root, cache = host.project.root.resolve(), host.project.settings.cache_dir
    if not cache.is_relative_to(root):
        return
    for folder in folders_to_root(root):
        ignored = GitIgnoreSpec.from_lines(read_source(folder / ".gitignore").splitlines())
        if ignored.match_file(f"{cache.relative_to(folder).as_posix()}/"):
            return
    path = root / ".gitignore"
    data = path.read_bytes() if path.exists() else b""
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    if data and not data.endswith(b"\n"):
        data += newline
    replace_file(path, data + f"/{cache.relative_to(root).as_posix()}/".encode() + newline)
    click.echo(f"Added the cache to {display_path(path)}.")


def _next_steps(choice: SiteChoice, model: Model | None) -> Iterator[str]:
    if model and ways.lacks_local_extra(model):
        yield 'pip install ".[local]"   # in your clone of mkdocs-ko-translate'
    for name in ways.variables_for(model) if model else ():
        if not ways.is_set(name):
            yield f'$env:{name} = "..."' if os.name == "nt" else f"export {name}=..."
    host = ("--host", choice.host) if choice.host else ()
    yield command_line(choice.find_config(), "build", *host)
    translate = command_line(choice.find_config(), "translate", *host)
    yield f"{translate}   # writes the Korean to files: commit them, and CI need not pay again"
