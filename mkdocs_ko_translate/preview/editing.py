"""What the correction form can ask for. Each answer has an `outcome`, which the page words."""

from __future__ import annotations

import secrets
from typing import Any, TypeVar

from mkdocs_ko_translate.checks.fault import Fault, errors_in
from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.markup.inline import to_markdown
from mkdocs_ko_translate.preview.cards import describe_faults, pieces_of
from mkdocs_ko_translate.preview.snapshot import Snapshot
from mkdocs_ko_translate.preview.state import PreviewState
from mkdocs_ko_translate.preview.worker import NO_MODEL, Worker
from mkdocs_ko_translate.report.remedies import WAIVABLE
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.catalog import edits
from mkdocs_ko_translate.translation.catalog.edits import Correction, Saved, read_correction
from mkdocs_ko_translate.translation.catalog.update import entry_for
from mkdocs_ko_translate.translation.memory import TranslationMemory

Answer = dict[str, Any]
_Value = TypeVar("_Value")

_KOREAN_BUILD_ONLY = "Only the Korean build has this text, so the catalog has no place for it."


class BadRequestError(Exception):
    """A request that the form's own script would never make."""


class _GoneError(Exception):
    """A request is about text that this server has never shown."""


class Corrections:
    """Checks and saves corrections, and keeps what it takes to undo them."""

    def __init__(self, state: PreviewState, worker: Worker) -> None:
        self._state = state
        self._worker = worker
        self._saves: dict[str, Saved] = {}

    def act(self, action: str, request: object) -> Answer:
        actions = {
            "check": self._check,
            "save": self._save,
            "undo": self._undo,
            "ask": self._ask_again,
            "retry": self._retry,
            "count": self._count,
        }
        if action not in actions:
            raise BadRequestError(f"There is no action {action!r}.")
        try:
            return actions[action](request)
        except _GoneError:
            return {"outcome": "gone"}
        except (KoTranslateError, OSError) as error:
            return {"outcome": "problem", "problem": str(error)}

    def _check(self, request: object) -> Answer:
        snapshot = self._snapshot()
        correction = _correction(snapshot, request)
        faults = _faults(snapshot.memory, correction) if correction.korean.strip() else []
        return {"outcome": "checked", "faults": describe_faults(faults, correction.segment)}

    def _save(self, request: object) -> Answer:
        """Save all the corrections, or none if one fails a check."""
        state, items = self._state, _field(request, "corrections", list)
        pages = {_field(item, "page", str) for item in items}
        while state.expects_rebuild(pages) and not state.is_closed:  # to learn their new English
            state.wait_for_change(state.changes)
        state.wait_until(lambda: not state.is_building_english)
        if any(_field(item, "everywhere", bool) for item in items):
            state.latest()  # to know what the other pages have now
        snapshot = self._snapshot()
        corrections = [_correction(snapshot, item) for item in items]
        for item, correction in zip(items, corrections, strict=True):
            refusal = _refusal(snapshot, correction) or _question(snapshot, correction, item)
            if refusal:
                return refusal
        with state.changing():
            saved = edits.save_corrections(snapshot.memory, corrections)
            state.forget_catalog()
            answer = _changed_cards(snapshot, saved)
            answer["snapshot"] = state.revision  # above that of any earlier view or save
            if saved.entries:
                answer["undo"] = name = secrets.token_hex(8)
                self._saves[name] = saved
        return answer

    def _undo(self, request: object) -> Answer:
        name = _field(request, "undo", str)
        with self._state.changing():
            if name not in self._saves:
                return {"outcome": "forgotten"}
            saved = self._saves[name]
            spared = edits.undo(saved)
            del self._saves[name]
            self._state.forget_catalog()
            outcome = "overtaken" if len(spared) == len(saved.entries) else "undone"
            return {"outcome": outcome, "spared": len(spared), "snapshot": self._state.revision}

    def _count(self, request: object) -> Answer:
        """Count the site's text that nobody has reviewed, unless a save comes in between."""
        snapshot, left = self._state.latest() or self._snapshot(), 0
        for segments in snapshot.memory.pages.values():
            if self._state.snapshot is not snapshot:
                return {"outcome": "overtaken"}
            states = (snapshot.memory.lookup(segment).state for segment in segments)
            left += sum(state not in ("reviewed", "exempt") for state in states)
        return {"outcome": "counted", "left": left}

    def _ask_again(self, request: object) -> Answer:
        self._state.after_english()
        snapshot = self._snapshot()
        segment = _segment(snapshot, request)
        if not snapshot.memory.settings.models:
            return {"outcome": "problem", "kind": "noModel", "problem": NO_MODEL}
        is_on_its_page = segment in snapshot.english.segments(segment.page)
        if not (is_on_its_page and self._state.is_current(snapshot)):  # perhaps opted out since
            raise _GoneError
        self._worker.ask_again(snapshot, segment)
        korean = snapshot.memory.cached_for(segment, snapshot.memory.redo_job(segment)).korean
        if korean:
            return {"outcome": "answered", "korean": to_markdown(segment, korean)}
        return {"outcome": "unanswered"}

    def _retry(self, request: object) -> Answer:
        self._worker.try_again()
        return {"outcome": "retrying"}

    def _snapshot(self) -> Snapshot:
        """Give one with the last English. Its catalog may be a save old, so that nobody waits."""
        snapshot = self._state.snapshot
        if not (snapshot and snapshot.english.build is self._state.build):
            snapshot = self._state.latest()
        if not snapshot:
            raise _GoneError
        return snapshot


def _field(request: object, name: str, kind: type[_Value]) -> _Value:
    value = request.get(name, kind()) if isinstance(request, dict) else None
    if not isinstance(value, kind):
        raise BadRequestError(f"`{name}` must be of type {kind.__name__}.")
    if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
        raise BadRequestError(f"`{name}` has half of a character.")
    return value


def _segment(snapshot: Snapshot, request: object) -> Segment:
    segment = snapshot.english.find(_field(request, "page", str), _field(request, "id", str))
    if segment is None:
        raise _GoneError
    return segment


def _correction(snapshot: Snapshot, request: object) -> Correction:
    asked = _field(request, "waived", list)
    return Correction(
        _segment(snapshot, request),
        _field(request, "korean", str),
        _field(request, "original", str),
        [name for name in WAIVABLE if name in asked],
        _field(request, "everywhere", bool),
        _field(request, "dropsOtherWaivers", bool),
    )


def _faults(memory: TranslationMemory, correction: Correction) -> list[Fault]:
    """Judge a correction as a look-up will, but with the faults that it is about to waive."""
    segment = correction.segment
    entry = (entry_for(memory, segment) or Entry("")).reworded(correction.korean)
    waived = () if correction.drops_other_waivers else entry.waived
    return edits.faults_of(memory, segment, entry, waived)


def _refusal(snapshot: Snapshot, correction: Correction) -> Answer | None:
    english, segment = snapshot.english, correction.segment
    if not (correction.korean.strip() or segment.is_fragment):
        return {"outcome": "empty"}
    if segment in english.korean_build_only.get(segment.page, ()):
        return {"outcome": "problem", "kind": "koreanBuildOnly", "problem": _KOREAN_BUILD_ONLY}
    faults = _faults(snapshot.memory, correction)
    if all(fault.rule in correction.waive for fault in errors_in(faults)):
        return None
    described = describe_faults(faults, segment)
    return {"outcome": "refused", "id": english.ids.of(segment), "faults": described}


def _question(snapshot: Snapshot, correction: Correction, request: dict[str, Any]) -> Answer | None:
    """Ask before replacing reviewed wording that a request's `replacing` does not list."""
    if "replacing" not in request:
        return None
    agreed = _field(request, "replacing", list)
    replaces = [
        {"page": segment.page, "korean": entry.korean}
        for segment, entry in edits.reviewed_elsewhere(snapshot.memory, correction)
    ]
    if all(each in agreed for each in replaces):
        return None
    return {"outcome": "replaces", "replaces": replaces}


def _changed_cards(snapshot: Snapshot, saved: Saved) -> Answer:
    """Say what changed in each card, without waiting for the whole catalog to be read again."""
    ids = snapshot.english.ids
    cards = [
        {
            "id": ids.of(segment),
            "state": "reviewed",
            "korean": entry.korean,
            "shown": pieces_of(read_correction(segment, entry.korean)),
            "faults": [],
            "waived": sorted(entry.waived),
        }
        for segment, entry in saved.entries.items()
    ]
    outcome = "saved"
    for conflict in saved.conflicts:
        if conflict.cause == "english":
            return {"outcome": "gone", "cards": cards}
        outcome = "conflict"
        cards.append({"id": ids.of(conflict.segment), "korean": conflict.korean})
    return {"outcome": outcome, "cards": cards}
