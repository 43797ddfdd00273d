"""What the editor on a page can ask for. Each answer has an `outcome`, which the page words."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from mkdocs_ko_translate.checks.fault import Fault, errors_in
from mkdocs_ko_translate.checks.rules import ALWAYS_ERRORS, CHECKS
from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.markup.inline import to_markdown
from mkdocs_ko_translate.preview.cards import describe_faults, pieces_of
from mkdocs_ko_translate.preview.snapshot import Snapshot, Snapshots
from mkdocs_ko_translate.preview.state import SharedState
from mkdocs_ko_translate.preview.translator import NO_MODEL, BackgroundTranslator
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog_entry import term_verdicts
from mkdocs_ko_translate.translation.catalog import edits
from mkdocs_ko_translate.translation.catalog.edits import Correction, Saved, read_correction
from mkdocs_ko_translate.translation.memory import TranslationMemory

Answer = dict[str, Any]
_Value = TypeVar("_Value")

_SECONDS_FOR_A_REBUILD_TO_START = 2
_LATE_TEXT = "Only the Korean build has this text, so the catalog has no place for it."


class BadRequestError(Exception):
    """A request that the editor's own script would never make."""


class _GoneError(Exception):
    """A request is about text that this server has never shown."""


class Editor:
    """Checks and saves corrections, and keeps what it takes to undo them."""

    def __init__(
        self, shared: SharedState, snapshots: Snapshots, translator: BackgroundTranslator
    ) -> None:
        self._shared = shared
        self._snapshots = snapshots
        self._translator = translator
        self._saves: dict[str, Saved] = {}
        self._writing = threading.Lock()

    def act(self, action: str, request: object) -> Answer:
        actions: Mapping[str, Callable[[object], Answer]] = {
            "check": self._check,
            "save": self._save,
            "undo": self._undo,
            "ask": self._ask_again,
            "retry": self._retry,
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
        faults = _faults(snapshot.recent_memory, correction) if correction.korean.strip() else []
        return {"outcome": "checked", "faults": describe_faults(faults, correction.segment)}

    def _save(self, request: object) -> Answer:
        """Save all the corrections, or none if one fails a check."""
        items = _field(request, "corrections", list)
        snapshot = self._snapshot_with_saved_english({_field(i, "page", str) for i in items})
        english, memory = snapshot.english, snapshot.recent_memory
        corrections = [_correction(snapshot, item) for item in items]
        for correction in corrections:
            segment = correction.segment
            if not (correction.korean.strip() or segment.is_fragment):
                return {"outcome": "empty"}
            if english.is_late(segment):
                return {"outcome": "problem", "problem": _LATE_TEXT}
            faults = _faults(memory, correction)
            if any(fault.rule not in correction.waive for fault in errors_in(faults)):
                described = describe_faults(faults, segment)
                return {"outcome": "refused", "id": english.ids.of(segment), "faults": described}
        with self._writing:
            saved = edits.save_corrections(memory, corrections)
            answer = _changes(self._snapshots.latest(), saved)
            if saved.entries:
                self._saves[answer.setdefault("undo", secrets.token_hex(8))] = saved
        return answer

    def _undo(self, request: object) -> Answer:
        with self._writing:
            if (saved := self._saves.get(name := _field(request, "undo", str))) is None:
                return {"outcome": "forgotten"}
            edits.undo(saved)
            del self._saves[name]
        self._snapshots.latest()
        return {"outcome": "undone"}

    def _ask_again(self, request: object) -> Answer:
        snapshot = self._snapshots.latest()
        segment = _segment(snapshot, request)
        if not snapshot.project.settings.models:
            return {"outcome": "problem", "problem": NO_MODEL}
        if segment not in snapshot.english.segments(segment.page):  # perhaps opted out since
            raise _GoneError
        if problem := self._translator.ask_again(snapshot, segment).result():
            return {"outcome": "problem", "problem": problem}
        if korean := snapshot.memory.lookup_in_cache(segment).korean:
            return {"outcome": "answered", "korean": to_markdown(segment, korean)}
        return {"outcome": "unanswered"}

    def _retry(self, request: object) -> Answer:
        self._translator.try_again()
        return {"outcome": "retrying"}

    def _snapshot(self) -> Snapshot:
        snapshot = self._shared.current.snapshot
        assert snapshot
        return snapshot

    def _snapshot_with_saved_english(self, names: set[str]) -> Snapshot:
        """If one of these pages has just been saved, wait to learn what its English is now."""
        english = self._snapshot().english
        pages = english.edition.site.pages
        if any(pages[name].is_outdated() for name in names & pages.keys()):
            self._shared.wait_until(
                lambda state: state.is_building_english or self._snapshot().english is not english,
                _SECONDS_FOR_A_REBUILD_TO_START,
            )
            self._shared.wait_until(lambda state: not state.is_building_english)
        return self._snapshot()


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
        [name for name in CHECKS if name in asked and name not in ALWAYS_ERRORS],
        _field(request, "everywhere", bool),
    )


def _faults(memory: TranslationMemory, correction: Correction) -> Sequence[Fault]:
    """Judge a correction as a look-up will, but with the faults that it is about to waive."""
    segment = correction.segment
    result, korean = memory.lookup(segment), read_correction(segment, correction.korean)
    verdicts = (*result.verdicts, *(result.entry.verdicts if result.entry else ()))
    if correction.korean != edits.shown_korean(memory, segment):
        verdicts = term_verdicts(verdicts)
    waived = result.entry.waived if result.entry else ()
    faults = memory.settings.policy.check(segment, korean, by_person=True, waived=waived)
    return [fault for fault in faults if not (fault.is_doubt and fault.key in verdicts)]


def _changes(snapshot: Snapshot, saved: Saved) -> Answer:
    """Say what changed in each card, without waiting for the whole catalog to be read again."""
    ids = snapshot.english.ids
    cards = [
        {
            "id": ids.of(segment),
            "state": "reviewed",
            "korean": entry.korean,
            "shown": pieces_of(read_correction(segment, entry.korean)),
            "faults": [],
        }
        for segment, entry in saved.entries.items()
    ]
    causes = {conflict.cause for conflict in saved.conflicts}
    cards += [
        {"id": ids.of(conflict.segment), "korean": conflict.korean}
        for conflict in saved.conflicts
        if conflict.cause == "korean"
    ]
    outcome = "gone" if "english" in causes else "conflict" if causes else "saved"
    return {"outcome": outcome, "snapshot": snapshot.number, "cards": cards}
