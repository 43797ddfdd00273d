"""What a browser is told: a view of each page, which has a card for each segment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.markup.inline import to_markdown
from mkdocs_ko_translate.preview.snapshot import Snapshot
from mkdocs_ko_translate.preview.state import PreviewState, describe
from mkdocs_ko_translate.report.finding import Finding, explain, for_site, name_slots
from mkdocs_ko_translate.report.progress import WAITING
from mkdocs_ko_translate.report.remedies import WAIVABLE
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.review.rows import editors_note
from mkdocs_ko_translate.segment import Segment, split_at_tags, unescape
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.korean.notice import notice_text
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.storage.catalog import file_for
from mkdocs_ko_translate.translation.catalog.edits import shown_korean

Card = dict[str, Any]

_WORDS = "\0"


def view_of(path: str, snapshot: Snapshot, state: PreviewState) -> dict[str, Any]:
    """The page is None for a path that is no page's, such as that of the search."""
    build, name = snapshot.english.build, snapshot.english.page_at(path)
    page = build.site.pages.get(name or "")
    problems = {
        "cache": [snapshot.memory.cache.problem],
        "english": [state.english_problem],
        "korean": state.problems["korean"],
        "files": state.problems["files"],
    }
    cards: list[Card] = []
    outdated: list[Finding] = []
    notice = ""
    try:
        cards = list(_cards_on(name, snapshot))
        if page:
            outdated = for_site(snapshot.findings().of_manual_pages([page]), build.config_path)
            notice = _notice(page, snapshot)
    except Exception as error:  # noqa: BLE001 (the page is the place to say it)
        problems["page"] = [describe(error)]
    model_problem = "".join(state.problems["model"])
    kinds = {problem: kind for kind in problems for problem in problems[kind]}

    def trouble(kind: str, problem: str) -> dict[str, str] | None:
        """The kind lets a page say in Korean what the problem means."""
        if not problem:
            return None
        return {"kind": kind, "problem": with_config(problem, build.config_path)}

    view = {
        "site": digest(str(build.config_path))[:12],
        "page": name,
        "snapshot": snapshot.number,
        "cards": cards,
        "troubles": [trouble(kinds[p], p) for p in kinds if p not in ("", model_problem)],
        "modelTrouble": trouble(state.model_trouble, model_problem),
        "loading": trouble("waiting" if state.loading == WAITING else "loading", state.loading),
        "manualPage": display_path(page.manual_page) if page and page.manual_page else "",
        "outdated": [asdict(finding) for finding in outdated],
        "notice": notice,
        "hasModel": bool(build.project.settings.models),
        "reviewedOnly": build.project.settings.reviewed_only,
    }
    return view | {"digest": digest(view)}


def _notice(page: EnglishPage, snapshot: Snapshot) -> str:
    english, memory = snapshot.english, snapshot.memory
    segments = [*english.segments(page.name), *english.body(page.name)]
    published = {segment: memory.shown(segment).korean for segment in segments}
    return notice_text(english.build.project.notice, page, published, memory)


def _cards_on(page: str | None, snapshot: Snapshot) -> Iterator[Card]:
    english, memory = snapshot.english, snapshot.memory
    body = english.body(page)
    segments = dict.fromkeys([*body, *english.labels_around(page)])
    labels = segments.keys() - body
    korean: dict[Segment, str] = {}
    for _, of_one_page in groupby(body, lambda segment: segment.page):
        korean |= memory.published(of_one_page)
    for label in labels:
        korean |= memory.published([label])
    for segment in segments:
        result = memory.lookup(segment)
        if segment not in snapshot.cards or snapshot.cards[segment][0] != result:
            snapshot.cards[segment] = result, _card(snapshot, segment)
        yield snapshot.cards[segment][1] | {
            "shown": pieces_of(korean.get(segment, segment.text)),
            "isLabel": segment in labels or segment.kind == "attribute" or segment.is_in_code,
        }


def _card(snapshot: Snapshot, segment: Segment) -> Card:
    english, memory = snapshot.english, snapshot.memory
    result, page = memory.lookup(segment), english.build.site.pages.get(segment.page)
    entry = result.entry
    file = display_path(
        memory.settings.catalog_dir / ((entry and entry.file) or file_for(segment.page))
    )
    note = " → ".join(filter(None, editors_note(memory, segment)))
    mentions = {m.term: m.written for m in memory.settings.policy.read(segment).mentions}
    return {
        "id": english.ids.of(segment),
        "page": segment.page,
        "url": page.url if page else "",
        "kind": segment.kind,
        "state": "pending" if result.state == "missing" else result.state,
        "place": f"{file}:{entry.line}" if entry and entry.line else file,
        # These three are inline Markdown, as in the catalog.
        "english": to_markdown(segment, segment.text),
        "korean": shown_korean(memory, segment),
        "previous": entry.previous if entry and entry.fuzzy else "",
        "slots": [slot.opener + slot.closer for slot in segment.slots],
        "markup": _guarded_markup(segment),
        "terms": [
            {"english": t.english, "korean": t.korean, "written": written, "note": t.note}
            for t, written in mentions.items()
        ],
        "faults": describe_faults(result.faults, segment),
        "waived": sorted(entry.waived) if entry else [],
        "notes": [note] if note else [],
        "uses": english.uses[segment.identity],
    }


def pieces_of(tagged: str) -> list[str]:
    """Split tagged text, so that prose and tags alternate and the prose needs no unescaping.

    >>> pieces_of("1 &lt; <x1/>")
    ['1 < ', '<x1/>', '']
    """
    pieces = split_at_tags(tagged)
    return [piece if index % 2 else unescape(piece) for index, piece in enumerate(pieces)]


def describe_faults(faults: Iterable[Fault], segment: Segment) -> list[dict[str, Any]]:
    return [
        {
            "rule": fault.rule,
            "message": explain(fault, segment),
            "subject": name_slots(fault.subject, segment),
            "expected": fault.expected,
            "found": fault.found,
            "blocks": fault.severity == "error",
            "canWaive": fault.rule in WAIVABLE,
        }
        for fault in faults
    ]


def _guarded_markup(segment: Segment) -> list[dict[str, str]]:
    """List the slots that the text box treats as one piece: all but the marks of emphasis."""
    found = {}
    for number, slot in enumerate(segment.slots, 1):
        tagged = f"<b{number}>{_WORDS}</b{number}>" if slot.closer else f"<x{number}/>"
        # Spelled as in the English where it is all of the text, and so never in the cautious way.
        opener, _, closer = to_markdown(Segment(tagged, segment.slots), tagged).partition(_WORDS)
        guarded = max(opener, closer, key=len)
        if len(guarded) > 2 and not slot.spelling.reference:
            found[guarded] = {"opener": opener, "closer": closer, "guarded": guarded}
    return list(found.values())
