"""`ko-translate glossary suggest`: propose glossary entries, and adopt them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from mkdocs_ko_translate.commands.console import (
    exit_with,
    note,
    read_responses_option,
    site_options,
    write_requests_option,
)
from mkdocs_ko_translate.commands.workspace import Workspace, open_workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.writing import (
    add_entries,
    list_in_options,
    terms_in,
    yaml_comment,
    yaml_entry,
)
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.segment import unescape
from mkdocs_ko_translate.site.project import NAME, shown
from mkdocs_ko_translate.translation.opinions.inquiry import Answer, Question
from mkdocs_ko_translate.translation.terms.questions import topic_for
from mkdocs_ko_translate.translation.terms.suggestions import (
    Impact,
    SiteTerms,
    Suggestion,
    impact_of,
)

Say = Callable[[str], None]

_USUAL_LIMIT = 50
_NEW_FILE = "glossary.yml"


@dataclass(frozen=True, slots=True)
class SuggestOptions:
    """The command's arguments."""

    limit: int | None
    adopt: str | None = None
    """The file to add to. Empty for the site's own, and None to change nothing."""
    no_model: bool = False
    write_requests: Path | None = None
    read_responses: Path | None = None


@click.group()
@site_options
def glossary(choice: SiteChoice) -> None:
    """Work on the glossary.

    Example: ko-translate glossary suggest
    """


@glossary.command()
@site_options
@click.option(
    "--adopt",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Add the proposals to FILE and put it in use. [default: the site's, or glossary.yml]",
)
@click.option("--limit", type=click.IntRange(1), help="The most terms of each kind.")
@click.option("--no-model", is_flag=True, help="Send nothing: use the catalog and the vocabulary.")
@write_requests_option
@read_responses_option
def suggest(choice: SiteChoice, **options: Any) -> None:
    """Propose names to keep and terms with their Korean, and say what adopting them would redo.

    Example: ko-translate glossary suggest --adopt
    """
    with open_workspace(choice, needs_plugin=False) as workspace:
        exit_with(_suggest(workspace, SuggestOptions(**options), _print_file, note))


def _print_file(text: str) -> None:
    """What is redirected to a file must be UTF-8, whatever the terminal's encoding."""
    click.echo(text if sys.stdout.isatty() else text.encode())


def _suggest(workspace: Workspace, options: SuggestOptions, show: Say, say: Say) -> bool:
    """`show` gets the glossary, and `say` all else. Give False if adopting it did not succeed."""
    memory, segments, project = workspace.memory, workspace.segments(), workspace.project
    path = Path(options.adopt or (*project.glossary_files, project.root / _NEW_FILE)[0])
    unlisted = [] if options.adopt is None else _unlisted_terms(workspace, path)
    model = _model(workspace, options, say)
    site = SiteTerms(memory, segments, memory.settings.policy.with_terms(unlisted))
    # A model passes many over, so it gets more than are wanted, unless it is a slow one.
    shortlist = site.shortlist(
        (options.limit or _USUAL_LIMIT) * (2 if model and not model.is_small else 1)
    )
    is_answered = not model or _consult(workspace, model, shortlist, options, say)
    if options.write_requests and not is_answered:
        return True
    shortlist.sort(key=lambda each: not (each.is_proposed or each.renderings.dissent))
    names = _first([each for each in shortlist if each.is_name], options.limit)
    terms = _first([each for each in shortlist if not each.is_name], options.limit)
    entries = {each.term: _evidence(each) for each in names + terms if each.is_proposed}
    impact = impact_of([*unlisted, *entries], memory, segments)
    show("\n".join([*_section("keep", names), *_section("translate", terms)]))
    say("\n".join(_summary(list(entries), impact)))
    if options.adopt is None:
        if entries:
            say(f"To add them to {shown(path)}, run this again with --adopt.")
        return True
    if not is_answered:
        say("Nothing was adopted. Run this again when the model can answer, or with --no-model.")
        return False
    safe = {term: notes for term, notes in entries.items() if not impact.blocked[term.english]}
    return _adopt(workspace, path, safe, say)


def _first(suggestions: list[Suggestion], limit: int | None) -> list[Suggestion]:
    """Unless the user sets a limit, nothing that the model was paid to propose is left out."""
    proposed = sum(bool(each.is_proposed) for each in suggestions)
    return suggestions[: limit or max(_USUAL_LIMIT, proposed)]


def _is_listed(workspace: Workspace, path: Path) -> bool:
    return path.resolve() in map(Path.resolve, workspace.project.glossary_files)


def _unlisted_terms(workspace: Workspace, path: Path) -> list[Term]:
    """Give the terms that come into use with the file. A bad path is refused before paying."""
    if _is_listed(workspace, path):
        return []
    workspace.host.refuse_if_published(path)
    return terms_in(path, shown(path))


def _model(workspace: Workspace, options: SuggestOptions, say: Say) -> Model | None:
    """Take the strongest, since a wrong entry is enforced on every page."""
    models = workspace.project.settings.models
    if models and not options.no_model:
        return models[-1]
    if options.write_requests or options.read_responses:
        raise InputError("Request and response files need a model. Set `provider` and `model`.")
    say("No model was asked, so the Korean is the site's own or the built-in vocabulary's.")
    return None


def _consult(
    workspace: Workspace,
    model: Model,
    shortlist: Sequence[Suggestion],
    options: SuggestOptions,
    say: Say,
) -> bool:
    """Give each suggestion the model's opinion. Say whether nothing is left to ask."""
    memory = workspace.memory
    topic = topic_for(memory.settings.instructions)
    questions = [each.question(model, topic) for each in shortlist]

    def answer_to(question: Question) -> Answer:
        return Answer.read(memory.cache.get_json(question.key))

    new = [question for question in questions if not answer_to(question).is_final]
    stopped = workspace.inquire(
        model, topic, new, say, requests=options.write_requests, responses=options.read_responses
    )
    if stopped:
        say(str(stopped))
    answers = list(map(answer_to, questions))
    unanswered = 0
    for each, answer in zip(shortlist, answers, strict=True):
        if answer.exception is None or not each.heed(answer.exception, model):
            unanswered += 1
    if unanswered and not options.write_requests:
        say(f"The model has given no usable answer for {counted(unanswered, 'candidate')}.")
    return all(answer.is_final for answer in answers)


def _evidence(suggestion: Suggestion) -> list[str]:
    lines = [f"{counted(suggestion.uses, 'use')}: {unescape(suggestion.example)}"]
    if suggestion.renderings.dissent:
        forms = (f"{form} ({count})" for form, count in suggestion.renderings.counts.most_common())
        lines.append(f"Now rendered in several ways: {', '.join(forms)}")
    return lines


def _section(name: str, suggestions: Sequence[Suggestion]) -> Iterator[str]:
    """Write the proposed entries, and then the other candidates as comments."""
    dash = "- " if name == "keep" else ""
    yield f"{name}:"
    for each in suggestions:
        if each.is_proposed:
            yield from (f"  {yaml_comment(line)}" for line in _evidence(each))
            yield f"  {dash}{yaml_entry(each.term)}"
    others = [each for each in suggestions if not each.is_proposed]
    if others:
        yield "\n  # Other candidates. To take one, finish its entry and remove the # before it."
    for each in others:
        colon = "" if each.is_name or each.term.korean else ":"
        evidence = yaml_comment(" | ".join(_evidence(each)))
        yield f"  # {dash}{yaml_entry(each.term)}{colon}  {evidence}"


def _summary(terms: Sequence[Term], impact: Impact) -> Iterator[str]:
    kept = sum(not term.korean for term in terms)
    names, translated = counted(kept, "name"), counted(len(terms) - kept, "term")
    yield f"Proposed: {names} to keep, {translated} in Korean."
    if impact.translated:
        total = counted(impact.translated, "translated segment")
        yield f"Adopting them would redo {impact.redone:,} of {total}."
    else:
        yield "Adopting them would redo 0 segments, since nothing is translated yet."
    if blocked := +impact.blocked:
        yield (
            "--adopt leaves these out, since they would block Korean that a person wrote or "
            f"approved (segments in brackets): "
            f"{', '.join(f'{english} ({n:,})' for english, n in blocked.most_common())}."
        )


def _adopt(
    workspace: Workspace, path: Path, entries: Mapping[Term, Sequence[str]], say: Say
) -> bool:
    project, config = workspace.project, workspace.host.config_path
    if entries:
        add_entries(path, shown(path), entries)
    say(f"Added {counted(len(entries), 'term')} to {shown(path)}.")
    if _is_listed(workspace, path) or not terms_in(path, shown(path)):
        return True
    name = Path(os.path.relpath(path, project.root)).as_posix()
    if list_in_options(config, NAME, len(project.glossary_files), name):
        say(f"Listed it under `glossary.files` in {shown(config)}.")
        return True
    say(f"It is not in use yet. Add {name} to `glossary.files` in the options of `{NAME}`.")
    return False
