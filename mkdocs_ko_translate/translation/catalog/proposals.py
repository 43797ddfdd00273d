"""Read what a reviewer did in a file that is imported, and find the text that each is for today."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from mkdocs_ko_translate.markup.carry_over import shape
from mkdocs_ko_translate.markup.inline import english_of
from mkdocs_ko_translate.markup.spelling import one_line
from mkdocs_ko_translate.segment import BLANK, Segment
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, file_for, fingerprint
from mkdocs_ko_translate.storage.catalog_history import origin_of
from mkdocs_ko_translate.translation.catalog.index import CatalogIndex, carried_korean
from mkdocs_ko_translate.translation.catalog.review_file import read_entry, use_addresses


@dataclass(frozen=True, slots=True)
class Proposal:
    """One entry that a reviewer corrected, approved or remarked on."""

    entry: Entry
    """With the file and line that it is imported from."""
    page: str
    """The page that it was written for, which may be gone."""
    seen: str
    """The Korean that the reviewer began from. Empty if that is not known."""
    is_seen_inferred: bool = False
    uses: dict[Segment, str] = field(default_factory=dict)
    """The text that it is surely for today, each with the Korean as it reads there."""
    may_guide: bool = False
    """With no `uses`: true where the English is gone, and false where its place is unsure."""

    def seen_at(self, use: Segment) -> str:
        return carried_korean(replace(self.entry, korean=self.seen, fuzzy=False), use) or ""


class ProposalReader:
    """Turns the entries of imported files into proposals for one site."""

    def __init__(self, catalog: Catalog, index: CatalogIndex) -> None:
        self._catalog, self._index = catalog, index
        self._addresses = cache(lambda page: use_addresses(page, index.uses[page]))

    def of_review_entry(self, raw: Entry) -> Proposal:
        """Raises CatalogError if it is not as the review page wrote it."""
        entry, address, seen = read_entry(raw)
        # This shows, as in the catalog, which of the machine's Korean the reviewer replaced.
        entry = replace(entry, korean=_one_line_or_blank(entry.korean), machine=fingerprint(seen))
        proposal = Proposal(entry, address.page, seen)

        def uses_on(page: str) -> list[Segment]:
            alike = self._index.uses[page].of[entry.english]
            return address.among({use: self._addresses(page)[use] for use in alike})

        if self._has(address.page, entry.english):
            return _at(uses_on(address.page), proposal)
        in_its_place = [
            use
            for use in self._successors(proposal)
            if address.has_neighbours_of(self._addresses(use.page)[use])
        ]
        heirs = in_its_place if len(in_its_place) == 1 else self._heirs(proposal)
        return _at_heirs(proposal, heirs, uses_on, is_only_use=address.is_only_use)

    def of_catalog_file(self, entries: Sequence[Entry], page: str) -> Iterator[Proposal]:
        """Give the proposals in a copy of a page's catalog file."""
        name = file_for(page)
        known = set(map(_human_part, self._catalog.files.get(name, ())))
        new = [e for e in entries if e.has_human_work and _human_part(e) not in known]
        origin = origin_of(entries, self._catalog.folder, name) if new else []
        known.update(map(_human_part, origin))
        seen = {entry.message: entry.korean for entry in origin}
        live = [entry for entry in entries if not entry.obsolete]
        times = Counter(entry.english for entry in live)

        @cache
        def served(page: str) -> dict[Entry, list[Segment]]:
            uses = defaultdict(list)
            for use, entry in self._index.uses[page].assign(live).items():
                uses[entry].append(use)
            return uses

        def uses_of(entry: Entry, page: str) -> list[Segment]:
            return served(page).get(entry, [])

        for entry in new:
            if _human_part(entry) in known:
                continue
            tidy = replace(entry, korean=entry.korean and _one_line_or_blank(entry.korean))
            proposal = Proposal(tidy, page, seen.get(entry.message, ""), is_seen_inferred=True)
            if entry.obsolete:
                yield proposal
            elif self._has(page, entry.english):
                yield _at(uses_of(entry, page), proposal)
            else:
                heirs = self._heirs(proposal) or [
                    use
                    for use in self._successors(proposal)
                    if use.page == page and english_of(use) not in times
                ]
                is_only_use = times[entry.english] == 1
                yield _at_heirs(proposal, heirs, partial(uses_of, entry), is_only_use=is_only_use)

    def likely_pages(self, entries: Sequence[Entry], path: Path) -> list[str]:
        """List the pages that a file may be the catalog of, by its name and by its English."""
        texts = {shape(entry.english) for entry in entries if not entry.obsolete}
        scores = Counter[str]()
        for text in texts:
            scores.update({use.page for use in self._index.by_shape.get(text, ())})
        best = max(scores.values(), default=0)
        named = [
            page
            for page in self._index.uses
            if _is_named(path, file_for(page)) and 2 * scores[page] >= best
        ]
        if named:  # guide/index.po is named for index.md too
            ranks = {page: (scores[page], page.count("/")) for page in named}
            return [page for page in named if ranks[page] == max(ranks.values())]
        if 2 * best >= len(texts):
            return sorted(page for page in scores if scores[page] == best)
        # Its page has been rewritten or deleted, but the catalog may still have the English.
        pages = {file_for(page): page for page in self._index.uses}
        return [
            pages.get(name, name.removesuffix(".po") + ".md")
            for name, stored in self._catalog.files.items()
            if 2 * len(texts & {shape(entry.english) for entry in stored}) > len(texts)
        ]

    def _has(self, page: str, english: str) -> bool:
        return page in self._index.uses and english in self._index.uses[page].of

    def _heirs(self, proposal: Proposal) -> list[Segment]:
        return self._index.heirs_of(replace(proposal.entry, file=file_for(proposal.page)))

    def _successors(self, proposal: Proposal) -> list[Segment]:
        """List what the English may have become: itself elsewhere, or itself with other code."""
        entry = proposal.entry
        alike = self._index.by_shape.get(shape(entry.english), [])
        changed = [use for use in alike if use.page == proposal.page]
        if len(changed) != 1 or not carried_korean(entry, changed[0]):
            changed = []
        return changed + [use for use in alike if _is_for(entry, use)]


def _at(uses: Sequence[Segment], proposal: Proposal) -> Proposal:
    return replace(proposal, uses={use: carried_korean(proposal.entry, use) or "" for use in uses})


def _at_heirs(
    proposal: Proposal,
    heirs: Sequence[Segment],
    uses_on: Callable[[str], list[Segment]],
    *,
    is_only_use: bool,
) -> Proposal:
    """Pass a proposal on to the heirs that it is surely for.

    `uses_on` picks its uses out of a page that has the same English. Where the English has
    changed, nothing tells one use from another, so it must have been the only one.
    """
    sure = []
    for use in heirs:
        is_sure = use in uses_on(use.page) if _is_for(proposal.entry, use) else is_only_use
        if is_sure:
            sure.append(use)
    return replace(_at(sure, proposal), may_guide=is_only_use and not heirs)


def _is_for(entry: Entry, use: Segment) -> bool:
    return entry.english == english_of(use)


def _is_named(path: Path, name: str) -> bool:
    return path.absolute().as_posix().endswith(f"/{name}")


def _human_part(entry: Entry) -> tuple[object, ...]:
    return entry.message, entry.korean, entry.fuzzy, entry.comment, entry.waived


def _one_line_or_blank(korean: str) -> str:
    return one_line(korean).strip() or BLANK
