"""A view is all that a browser is told about one page: its cards, and any trouble."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from mkdocs_ko_translate.preview.cards import Card, card_for, pieces_of
from mkdocs_ko_translate.preview.english_build import EnglishBuild
from mkdocs_ko_translate.preview.snapshot import Snapshot
from mkdocs_ko_translate.preview.state import State
from mkdocs_ko_translate.preview.terminal import describe
from mkdocs_ko_translate.report.finding import Finding, for_site
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.project import shown
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.result import LookupResult


class Views:
    """Makes views, and keeps each card for as long as its segment's look-up holds."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._cards: dict[Segment, tuple[LookupResult, Card]] = {}
        self._lock = threading.Lock()

    def of(self, page: str | None, state: State) -> dict[str, Any]:
        """`page` is None for an address that is no page's, such as that of the search."""
        snapshot = state.snapshot
        assert snapshot
        edition = snapshot.english.edition
        problems = [state.english_problem, state.korean_problem]
        cards: list[Card] = []
        outdated: list[Finding] = []
        try:
            cards = list(self._cards_on(page, snapshot))
            problems += [*snapshot.catalog_problems(), snapshot.memory.cache.problem]
            pages = [edition.site.pages[page]] if page else []
            outdated = for_site(snapshot.findings().of_manual_pages(pages), edition.config_path)
        except Exception as error:  # noqa: BLE001 (the page is the place to say it)
            problems.append(describe(error))
        written = edition.site.pages[page].written if page else None
        view = {
            "page": page,
            "snapshot": snapshot.number,
            "cards": cards,
            "problems": [
                with_config(problem, edition.config_path)
                for problem in dict.fromkeys(problems)
                if problem and problem != state.model_problem
            ],
            "modelProblem": with_config(state.model_problem, edition.config_path),
            "willRetry": state.will_retry,
            "loading": state.loading,
            "written": shown(written) if written else "",
            "outdated": [asdict(finding) for finding in outdated],
            "hasModel": bool(snapshot.project.settings.models),
            "reviewedOnly": snapshot.project.settings.reviewed_only,
        }
        return view | {"digest": digest(view)}

    def _cards_on(self, page: str | None, snapshot: Snapshot) -> Iterator[Card]:
        english, memory = snapshot.english, snapshot.memory
        body = english.body(page) if page else []
        korean = memory.published(body)
        labels = list(labels_around(page, english))
        for label in labels:
            korean |= memory.published([label])
        for index, segment in enumerate([*body, *labels]):
            yield self._card(snapshot, segment) | {
                "shown": pieces_of(korean.get(segment, segment.text)),
                "isLabel": index >= len(body) or segment.kind == "attribute",
            }

    def _card(self, snapshot: Snapshot, segment: Segment) -> Card:
        with self._lock:
            if snapshot is not self._snapshot:
                self._snapshot, self._cards = snapshot, {}
            result, known = snapshot.memory.lookup(segment), self._cards.get(segment)
            if known is None or known[0] is not result:
                card = card_for(snapshot.english, snapshot.memory, segment)
                known = self._cards[segment] = result, card
            return known[1]


def labels_around(page: str | None, english: EnglishBuild) -> Iterator[Segment]:
    """Give what a theme may show around a page's body: its labels, the site's, and all titles."""
    for name, text in english.text.pages.items():
        body = text.body.segments if text.body else []
        inside = set(body)
        labels = [segment for segment in english.text.segments[name] if segment not in inside]
        if name in ("", page):
            yield from labels
        else:
            titles = [segment for segment in labels if segment.is_title]
            yield from titles or (segment for segment in body[:1] if segment.kind == "heading")
