"""`ko-translate import`: take reviewed PO files, or an existing translation, into the catalog."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import click

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.commands.console import FILE, FOLDER, exit_with, site_options
from mkdocs_ko_translate.commands.import_files import import_files
from mkdocs_ko_translate.commands.pairs import PagePair, read_pairs
from mkdocs_ko_translate.commands.workspace import open_host, open_workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.meanings import Meanings
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.markup.align import align_with_care, in_slots_of
from mkdocs_ko_translate.markup.inline import FOREIGN, english_of, from_markdown, to_markdown
from mkdocs_ko_translate.report.finding import Finding, as_terminal, finding_for
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.report.remedies import Situation
from mkdocs_ko_translate.segment import Segment, escape
from mkdocs_ko_translate.site.audit.findings import NO_COUNTERPART, Findings, needs_translator
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, fingerprint
from mkdocs_ko_translate.storage.catalog_format import as_stored
from mkdocs_ko_translate.translation.catalog.update import update_catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory

# A reviewer may overrule these, but in an old translation they show that the English has moved on.
_SIGNS_OF_AGE = ("protected", "numbers")
_NOT_KOREAN = ("untranslated", "script")
_NOT_SURE = Fault("unmatched", "the Korean in this place may belong to other English", "warning")


@dataclass(slots=True, frozen=True)
class _Offer:
    """What the old translation has for one English text."""

    english: Segment
    korean: str = ""
    """As tagged text. Empty where nothing is surely its translation."""
    pair: PagePair | None = None
    near: Segment | None = None
    """The Korean in its place, or else the last before it."""
    fault: Fault | None = None


@click.command("import")
@site_options
@click.argument("files", nargs=-1, type=FILE)
@click.option("--page", help="The page that a catalog file is for, if that is not clear.")
@click.option("--overwrite", is_flag=True, help="In a conflict, publish the Korean of FILES.")
@click.option("--source", type=FOLDER, help="The English that was translated.")
@click.option("--target", type=FOLDER, help="The folder of its translations.")
@click.option(
    "--as-machine",
    is_flag=True,
    help="Store it as a machine's unreviewed Korean, which `translate` redoes if it breaks a rule.",
)
def adopt(
    choice: SiteChoice,
    files: Sequence[Path],
    page: str | None,
    overwrite: bool,
    source: Path | None,
    target: Path | None,
    as_machine: bool,
) -> None:
    """Merge a reviewer's PO files into the catalog, and list what could not be taken.

    FILES were saved by the review page, or are catalog files that were edited elsewhere. With
    --source and --target it adopts an existing translation in Markdown instead.

    Example: ko-translate import review.po
    """
    if files and not (source or target or as_machine):
        with open_workspace(choice) as workspace:
            exit_with(import_files(workspace, files, page, overwrite=overwrite))
    if not (source and target) or files or page or overwrite:
        raise click.UsageError("Give either PO files, or both --source and --target.")
    with open_host(choice) as host:
        exit_with(_adopt(host, source, target, as_machine))


def _adopt(host: Host, source: Path, target: Path, as_machine: bool) -> bool:
    """Say whether every catalog file could be read."""
    site, settings = host.read(), host.project.settings
    # Korean that is still in place is read as if it had gone, so that its English has segments.
    pages = {name: replace(page, manual_page=None) for name, page in site.pages.items()}
    text = SiteText(replace(site, pages=pages, korean_labels={}), spelled=True)
    pairs = [pair for pair in read_pairs(source, target, host) if pair.korean]
    if not (pairs or site.korean_labels):
        raise InputError(f"No page in {target} has the name of a page in {source}.")
    catalog = Catalog(settings.catalog_dir)
    with closing(TranslationMemory(settings, catalog, text.segments, text.private_text)) as memory:
        adoption = _Adoption(memory, as_machine)
        old = _OldTranslation(
            pairs, site.korean_labels, Meanings(settings.policy.index.terms), not as_machine
        )
        for name, segments in text.segments.items():
            for segment, offer in old.offers(segments, pages[name].path if name else None):
                adoption.consider(segment, offer)
        update_catalog(memory, list(text.pages), adoption.entries, prune=False)
        broken = list(Findings(text, memory, host.config_path).of_catalog())
    if rest := broken + adoption.findings:
        click.echo(f"Not adopted:\n\n{as_terminal(rest)}")
    click.echo(adoption.summary())
    return not catalog.broken


class _OldTranslation:
    """The old Korean, by the English that it translates."""

    def __init__(
        self, pairs: Iterable[PagePair], labels: dict[str, str], meanings: Meanings, by_person: bool
    ) -> None:
        self._labels = dict(labels)
        self._pages: dict[Path | str, dict[tuple[str, bool], list[_Offer]]] = {}
        self._anywhere: dict[tuple[str, bool], list[_Offer]] = defaultdict(list)
        for pair in pairs:
            self._labels |= pair.labels
            page = self._pages[pair.name] = self._pages[pair.source.resolve()] = defaultdict(list)
            for offer in _offers_of(pair, meanings, by_person):
                page[_key(offer.english)].append(offer)
                if offer.korean:
                    self._anywhere[_key(offer.english)].append(offer)

    def offers(
        self, segments: list[Segment], path: Path | None
    ) -> Iterator[tuple[Segment, _Offer]]:
        """Give what there is for each of a page's segments. Repeats are matched in order."""
        page = self._pages.get(path.resolve(), {}) if path else {}
        if segments and not page:
            page = self._pages.get(segments[0].page, {})
        seen = Counter[tuple[str, bool]]()
        totals = Counter(map(_key, segments))
        for segment in segments:
            key = _key(segment)
            own = page.get(key, [])
            offer = own[seen[key]] if len(own) == totals[key] else _agreed(own)
            seen[key] += 1
            if not (offer and offer.korean):
                elsewhere = self._label(segment) or _agreed(self._anywhere.get(key, []))
                offer = elsewhere or offer
            yield segment, offer or _Offer(segment)

    def _label(self, segment: Segment) -> _Offer | None:
        korean = None if segment.slots else self._labels.get(segment.readable(segment.text))
        return _Offer(segment, escape(korean)) if korean else None


class _Adoption:
    """Decides which offers become entries, and why the others do not."""

    def __init__(self, memory: TranslationMemory, as_machine: bool) -> None:
        self.entries: dict[Segment, Entry] = {}
        self.findings: list[Finding] = []
        self._memory, self._policy = memory, memory.settings.policy
        self._as_machine = as_machine
        self._counts = Counter[str]()

    def consider(self, segment: Segment, offer: _Offer) -> None:
        if not needs_translator(segment, self._policy):
            return
        self._counts["wanted"] += 1
        stored = self._memory.index.find(segment).entry if self._memory.index else None
        if stored and stored.human_edited:
            self._counts["spared"] += 1
            return
        if not offer.korean:
            self._report(offer, [offer.fault] if offer.fault else [])
            return
        english = english_of(segment)
        korean = as_stored(offer.korean, english)
        markdown = to_markdown(offer.english, korean)
        if offer.english is not segment:  # whose slots may be numbered otherwise
            korean = from_markdown(segment, markdown, by_person=not self._as_machine)
        faults = self._faults(segment, korean)
        if FOREIGN in korean and offer.near:  # a reviewer should see that link
            markdown = as_stored(to_markdown(offer.near, offer.near.text), english)
        entry = replace(stored or Entry(english), previous="", is_revision=False).reworded(markdown)
        draft = replace(entry, fuzzy=True, machine=fingerprint(markdown), is_revision=bool(faults))
        if self._policy.judge(segment, korean).flags:
            draft = replace(draft, is_draft=True)
        if not faults:
            reviewed = replace(entry, fuzzy=False, machine="")
            self.entries[segment] = draft if self._as_machine else reviewed
            self._counts["adopted"] += 1
        elif not self._memory.lookup(segment).korean:
            # It is not published, but a reviewer or the model starts from it.
            self.entries[segment] = draft
            self._counts["kept"] += 1
        self._report(offer, faults)

    def summary(self) -> str:
        adopted, wanted = self._counts["adopted"], self._counts["wanted"]
        parts = [
            f"Adopted {adopted:,} of {counted(wanted, 'segment')} ({adopted / max(wanted, 1):.1%})"
        ]
        if kept := self._counts["kept"]:
            parts.append(f"{kept:,} that failed a check are fuzzy entries to start from")
        if spared := self._counts["spared"]:
            parts.append(f"{spared:,} that a person had already edited were kept")
        return "; ".join(parts)

    def _faults(self, segment: Segment, korean: str) -> list[Fault]:
        verdict = self._policy.judge(segment, korean, by_person=not self._as_machine)
        if self._as_machine:  # `translate` takes the flags to the editor
            return verdict.errors
        signs = [
            fault
            for fault in verdict.warnings
            if fault.rule in _SIGNS_OF_AGE or (fault.rule in _NOT_KOREAN and not fault.is_flag)
        ]
        return verdict.errors + verdict.flags + signs

    def _report(self, offer: _Offer, faults: list[Fault]) -> None:
        pair, near = offer.pair, offer.near
        if not (pair and faults):
            return
        line = pair.lines.get(near, 0) if near else 0
        korean = near.readable(near.text) if near and offer.fault != NO_COUNTERPART else ""
        self.findings += (
            finding_for(f, offer.english, korean, display_path(pair.target), line, Situation("old"))
            for f in faults
        )


def _offers_of(pair: PagePair, meanings: Meanings, by_person: bool) -> Iterator[_Offer]:
    assert pair.korean
    paired = {p.english: p for p in align_with_care(pair.english, pair.korean, meanings)}
    near = None
    for english in pair.english.segments:
        found = paired.get(english)
        near = found.korean if found else near
        if found and found.is_sure:
            yield _Offer(
                english, in_slots_of(english, found.korean, by_person=by_person), pair, near
            )
        else:
            yield _Offer(english, "", pair, near, _NOT_SURE if found else NO_COUNTERPART)


def _key(segment: Segment) -> tuple[str, bool]:
    return english_of(segment), segment.is_title


def _agreed(offers: list[_Offer]) -> _Offer | None:
    """Give the Korean of a text that is translated in one way only."""
    translated = [offer for offer in offers if offer.korean]
    return translated[0] if len({offer.korean for offer in translated}) == 1 else None
