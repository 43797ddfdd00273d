"""`ko-translate import`: take an existing translation into the catalog as reviewed entries."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from mkdocs_ko_translate.checks.policy import errors_in
from mkdocs_ko_translate.commands.pairs import PagePair, read_pairs
from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.align import align, in_slots_of
from mkdocs_ko_translate.markup.inline import from_markdown, to_markdown
from mkdocs_ko_translate.report.finding import as_terminal
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.findings import check_written, needs_translator
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.catalog_update import update_catalog


def adopt(workspace: Workspace, source: Path, target: Path, say: Callable[[str], None]) -> bool:
    memory, policy = workspace.memory, workspace.project.settings.policy
    pairs = [pair for pair in read_pairs(source, target, workspace) if pair.korean]
    if not pairs:
        raise InputError(f"No page in {target} has the name of a page in {source}.")
    by_page = {pair.name: _translations(pair) for pair in pairs}
    anywhere = {english: korean for page in by_page.values() for english, korean in page.items()}
    adopted: dict[Segment, Entry] = {}
    wanted = spared = 0
    for segment in workspace.segments():
        if not needs_translator(segment, policy):
            continue
        wanted += 1
        english, entry = to_markdown(segment, segment.text), memory.lookup(segment).entry
        key = english, segment.is_title
        korean = by_page.get(segment.page, {}).get(key) or anywhere.get(key)
        if entry and entry.human_edited:
            spared += 1
        elif korean and not errors_in(policy.check(segment, from_markdown(segment, korean))):
            adopted[segment] = Entry(english, korean, comment=entry.comment if entry else "")
    update_catalog(memory, list(workspace.text.pages), adopted, prune=False)
    broken = list(workspace.findings().of_catalog())
    rest = [
        f for p in pairs if p.korean for f in check_written(p.english, p.korean, p.target, policy)
    ]
    if rest := broken + [f for f in rest if f.severity == "error" or f.rule == "unmatched"]:
        say(f"Not adopted:\n\n{as_terminal(rest)}")
    kept = f"; {spared:,} that a person had already edited were kept" * bool(spared)
    say(
        f"Adopted {len(adopted):,} of {counted(wanted, 'segment')} "
        f"({len(adopted) / max(wanted, 1):.1%}){kept}"
    )
    return not broken


def _translations(pair: PagePair) -> dict[tuple[str, bool], str]:
    assert pair.korean
    return {
        (to_markdown(ours, ours.text), ours.is_title): to_markdown(ours, in_slots_of(ours, theirs))
        for ours, theirs in align(pair.english, pair.korean)
    }
