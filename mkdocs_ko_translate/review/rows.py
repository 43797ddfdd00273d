"""What the review page shows of each text that the catalog can hold Korean for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mkdocs_ko_translate.markup.inline import english_of, korean_spelling, to_markdown
from mkdocs_ko_translate.review.masking import Mask
from mkdocs_ko_translate.segment import TAG, Segment, unescape
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.audit.pages import term_exceptions
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.catalog.review_file import addresses_of
from mkdocs_ko_translate.translation.catalog.update import entry_of
from mkdocs_ko_translate.translation.editor import checked_fix
from mkdocs_ko_translate.translation.memory import TranslationMemory

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class ReviewedSite:
    """A site that has been read, with its stored Korean."""

    name: str
    text: SiteText
    memory: TranslationMemory
    findings: Findings
    id_of: Callable[[Segment], str] | None = None
    """Names a segment to the preview's server. None where the page is a file."""

    @property
    def hides_private_text(self) -> bool:
        """A file is passed on. The preview's reader has the whole English site anyway."""
        return self.id_of is None

    def names_on(self, page: str) -> dict[Segment, Row]:
        """Give each row what a save names it by: an id for the server, or an address for a file."""
        segments = self.text.segments[page]
        if self.id_of:
            return {segment: {"id": self.id_of(segment)} for segment in segments}
        return {use: {"address": address} for use, address in addresses_of(page, segments).items()}


def row_of(site: ReviewedSite, segment: Segment, mask: Mask | None) -> Row:
    """Its texts are inline Markdown, as in the catalog. Empty fields are left out."""
    memory = site.memory
    result = memory.lookup(segment)
    entry = entry_of(memory, segment, result)
    # The entry has the editor's words already, so the cache is read again only if it said any.
    note, proposal = editors_note(memory, segment) if entry.proofread else ("", "")
    row: Row = {
        "english": english_of(segment),
        "korean": entry.korean,
        "markup": _markup_of(segment),
        "note": note,
        "proposal": proposal,
        "exceptions": list(term_exceptions(result)),
        "terms": sorted({m.term.english for m in memory.settings.policy.read(segment).mentions}),
        "earlier": _earlier_wording(memory, segment) if result.state != "reviewed" else None,
        "mayBeBlank": segment.is_fragment,
    }
    if mask:
        _hide(row, mask, memory)
    return {name: value for name, value in row.items() if value}


def editors_note(memory: TranslationMemory, segment: Segment) -> tuple[str, str]:
    """Give the error that the editor found, and its rewrite as Markdown if that passes."""
    result = memory.lookup(segment)
    review = memory.review_of(segment, result)
    if not (review and review.error):
        return "", ""
    fix = checked_fix(memory.settings.policy, segment, result, review)
    return review.error, to_markdown(segment, fix) if fix else ""


def _markup_of(segment: Segment) -> list[str]:
    """List what the Korean has to copy: code, link targets and the like, but not emphasis."""
    pieces = (piece for slot in segment.slots for piece in korean_spelling(slot))
    return [piece for piece in dict.fromkeys(pieces) if len(piece) > 2]


def _earlier_wording(memory: TranslationMemory, segment: Segment) -> dict[str, str] | None:
    """Give the text that this one is an edit of. It is blank where a model may not see it."""
    result = memory.lookup(segment)
    if result.entry and result.entry.previous:
        english = result.entry.previous  # the Korean of that time is not kept with it
        wording = memory.gate.earlier_wording(
            segment, Entry(english, english, file=result.entry.file)
        )
        return {"english": _as_prose(wording[0]) if wording else "", "korean": ""}
    if result.previous:
        english, korean = memory.gate.earlier_wording(segment, result.previous) or ("", "")
        return {"english": _as_prose(english), "korean": _as_prose(korean)}
    return None


def _as_prose(sent: str) -> str:
    return unescape(TAG.sub("", sent))


def _hide(row: Row, mask: Mask, memory: TranslationMemory) -> None:
    for name in ("english", "korean", "proposal"):
        row[name] = mask.hide(row[name])
    row["markup"] = list(map(mask.hide, row["markup"]))
    row["note"] = mask.hide_quotes(row["note"])
    row["exceptions"] = list(map(mask.hide_quotes, row["exceptions"]))
    # Korean that has lost or changed the markup has the slot's words in the open.
    if not memory.gate.allows(row["korean"], beside=row["english"]):
        row.update(korean="", note="", proposal="", isWithheld=True)
