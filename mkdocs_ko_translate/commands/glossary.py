"""`ko-translate glossary suggest`: propose glossary entries, and adopt them."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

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
    Entries,
    add_entries,
    list_in_options,
    terms_in,
    yaml_comment,
    yaml_entry,
)
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.segment import unescape
from mkdocs_ko_translate.site.project import NAME, Project, display_path
from mkdocs_ko_translate.translation.inquiry import Answer, Inquiry
from mkdocs_ko_translate.translation.sending.budget import batch_tokens
from mkdocs_ko_translate.translation.suggestions import (
    Impact,
    SiteTerms,
    Suggestion,
    impact_of,
    topic_for,
)

_USUAL_LIMIT = 50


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
def suggest(
    choice: SiteChoice,
    adopt: str | None,
    limit: int | None,
    no_model: bool,
    write_requests: Path | None,
    read_responses: Sequence[Path],
) -> None:
    """Propose names to keep and terms with their Korean, and say what adopting them would redo.

    Example: ko-translate glossary suggest --adopt
    """
    with open_workspace(choice, write_requests, read_responses, needs_plugin=False) as workspace:
        memory, segments, project = workspace.memory, workspace.segments(), workspace.project
        path = Path(adopt) if adopt else project.glossary_file
        # A bad path is refused before paying.
        unlisted = [] if adopt is None else unlisted_terms(workspace.host, path)
        site = SiteTerms(memory, segments, memory.settings.policy.with_terms(unlisted))
        if memory.settings.models and not no_model:
            model = memory.settings.models[-1]  # the strongest, since an entry binds every page
            # It passes many over, so it gets more than are wanted, unless it is a slow one.
            shortlist = site.shortlist((limit or _USUAL_LIMIT) * (1 if model.is_small else 2))
            unsettled = [each for each in shortlist if not each.change]
            is_answered = _consult(workspace, model, unsettled)
        elif workspace.uses_files:
            raise InputError("--no-model cannot be combined with request or response files.")
        else:
            note(
                "No model was asked, so the Korean is the site's own or the built-in vocabulary's."
            )
            shortlist, is_answered = site.shortlist(limit or _USUAL_LIMIT), True
        if write_requests and not is_answered:
            return
        entries = _show(shortlist, limit)
        impact = impact_of([*unlisted, *entries], memory, segments)
    _summarise(list(entries), impact)
    if adopt is None:
        if entries:
            note(f"To add them to {display_path(path)}, run this again with --adopt.")
    elif is_answered:
        exit_with(adopt_terms(workspace.host, path, entries, impact))
    else:
        note("Nothing was adopted. Run this again when the model can answer, or with --no-model.")
        exit_with(False)


def unlisted_terms(host: Host, path: Path) -> list[Term]:
    """Give the terms that would come into use with a glossary file."""
    if _is_listed(host.project, path):
        return []
    host.refuse_if_published(path)
    return terms_in(path, display_path(path))


def adopt_terms(host: Host, path: Path, entries: Entries, impact: Impact) -> bool:
    """Add the entries that block no person's Korean. Say whether they are in use."""
    safe = {term: notes for term, notes in entries.items() if not impact.blocked[term.english]}
    if safe:
        add_entries(path, display_path(path), safe)
    note(f"Added {counted(len(safe), 'term')} to {display_path(path)}.")
    if _is_listed(host.project, path) or not terms_in(path, display_path(path)):
        return True
    return _put_in_use(host, path)


def _is_listed(project: Project, path: Path) -> bool:
    return path.resolve() in map(Path.resolve, project.glossary_files)


def _consult(workspace: Workspace, model: Model, shortlist: Sequence[Suggestion]) -> bool:
    """Have the model rule on each suggestion. Say whether nothing is left to ask."""
    cache, topic = workspace.memory.cache, topic_for(workspace.memory.settings.instructions)
    questions = [each.question(model, topic) for each in shortlist]
    new = [each for each in questions if not Answer.read(cache.get_json(each.key)).is_final]
    # Answers are short, so a request has room for more than one for translation.
    size = 2 * batch_tokens(workspace.memory.settings.budget, model)
    stopped = workspace.do(Inquiry(topic, new, cache, model, size))
    if stopped:
        note(str(stopped))
    answers = [Answer.read(cache.get_json(each.key)) for each in questions]
    unusable = 0
    for each, answer in zip(shortlist, answers, strict=True):
        if answer.exception is None or not each.heed(answer.exception, model):
            unusable += 1
    if unusable and not workspace.requests:
        note(f"The model has given no usable answer for {counted(unusable, 'candidate')}.")
    return all(answer.is_final for answer in answers)


def _show(shortlist: Sequence[Suggestion], limit: int | None) -> dict[Term, list[str]]:
    """Print a glossary, with the other candidates as comments. Give its entries and evidence."""
    ranked = sorted(shortlist, key=lambda each: (not each.change, not each.renderings.dissent))
    lines, entries = [], {}
    for is_name, heading, dash in ((True, "keep:", "- "), (False, "translate:", "")):
        kind = [each for each in ranked if each.is_name == is_name]
        # Unless the user sets a limit, nothing that the model was paid to propose is left out.
        proposed = [each for each in kind if each.is_proposed][:limit]
        room = max((limit or _USUAL_LIMIT) - len(proposed), 0)
        others = [each for each in kind if not each.is_proposed][:room]
        lines.append(heading)
        for each in proposed:
            entries[each.term] = _evidence(each)
            lines += (f"  {yaml_comment(line)}" for line in entries[each.term])
            lines.append(f"  {dash}{yaml_entry(each.term)}")
        if others:
            lines.append(
                "\n  # Other candidates. To take one, finish its entry and remove the # before it."
            )
        for each in others:
            colon = "" if is_name or each.term.korean else ":"
            evidence = yaml_comment(" | ".join(_evidence(each)))
            lines.append(f"  # {dash}{yaml_entry(each.term)}{colon}  {evidence}")
    text = "\n".join(lines)
    click.echo(text if sys.stdout.isatty() else text.encode())  # a file must be UTF-8
    return entries


def _evidence(suggestion: Suggestion) -> list[str]:
    lines = [f"{counted(suggestion.uses, 'use')}: {unescape(suggestion.example)}"]
    if change := suggestion.change:
        times = counted(change.corrections, "time")
        lines.append(f"Reviewers changed {change.rejected[0]} to {change.korean} {times}")
    elif suggestion.renderings.dissent:
        forms = (f"{form} ({count})" for form, count in suggestion.renderings.counts.most_common())
        lines.append(f"Now rendered in several ways: {', '.join(forms)}")
    return lines


def _summarise(terms: Sequence[Term], impact: Impact) -> None:
    kept = sum(not term.korean for term in terms)
    names, translated = counted(kept, "name"), counted(len(terms) - kept, "term")
    note(f"Proposed: {names} to keep, {translated} in Korean.")
    if impact.translated:
        total = counted(impact.translated, "translated segment")
        note(f"Adopting them would redo {impact.redone:,} of {total}.")
    else:
        note("Adopting them would redo 0 segments, since nothing is translated yet.")
    if blocked := ", ".join(f"{term} ({n:,})" for term, n in impact.blocked.most_common()):
        note(
            "--adopt leaves these out, since they would block Korean that a person wrote or "
            f"approved (segments in brackets): {blocked}."
        )


def _put_in_use(host: Host, path: Path) -> bool:
    project, config = host.project, host.config_path
    name = project.name_in_options(path)
    if list_in_options(config, NAME, len(project.glossary_files), name):
        note(f"Listed it under `glossary.files` in {display_path(config)}.")
        return True
    note(f"It is not in use yet. Add {name} to `glossary.files` in the options of `{NAME}`.")
    return False
