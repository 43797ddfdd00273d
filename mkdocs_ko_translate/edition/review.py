"""The review layer of the live preview: what each segment was, and where to correct it."""

from __future__ import annotations

from collections.abc import Callable

from mkdocs_ko_translate.edition.korean_text import KoreanText
from mkdocs_ko_translate.edition.project import shown
from mkdocs_ko_translate.edition.snippets import add_to_body, add_to_head, asset, script_json
from mkdocs_ko_translate.memory.catalog import file_for
from mkdocs_ko_translate.report.finding import explain
from mkdocs_ko_translate.segment import Segment


class ReviewLayer:
    def __init__(
        self,
        korean: KoreanText,
        checkpoint: Callable[[], None],
        problem: str,
        version: Callable[[str], str],
    ) -> None:
        """`version` sums up what a page shows, so that it can ask whether there is more."""
        self.checkpoint = checkpoint
        self._translator = korean.translator
        self._problem = problem
        self._version = version
        self._cards: dict[str, list[dict[str, object]]] = {}

    def decorate(self, segment: Segment, html: str) -> str:
        outcome = self._translator.outcome(segment)
        if outcome.state == "exempt":
            return html
        state = "pending" if outcome.state == "missing" else outcome.state
        folder = self._translator.catalog.folder
        if outcome.entry:
            where = f"Correct it in {shown(folder / outcome.entry.file)}:{outcome.entry.line}"
        else:
            file = shown(folder / file_for(segment.page))
            where = f"Run `ko-translate translate {segment.page}`, then correct it in {file}"
        mentions = self._translator.settings.policy.read(segment).mentions
        cards = self._cards.setdefault(segment.page, [])
        cards.append(
            {
                "english": segment.readable(segment.text),
                "where": where,
                "reasons": [
                    f"{explain(fault, segment)} [{fault.rule}]" for fault in outcome.faults
                ],
                "terms": [
                    m.term.korean if m.term.korean and outcome.korean else m.written
                    for m in mentions
                ],
            }
        )
        attributes = f'data-state="{state}" data-card="{len(cards) - 1}" tabindex="0"'
        return f'<span class="ko-translate-segment" {attributes}>{html}</span>'

    def finish_page(self, output: str, page: str) -> str:
        data = {
            "page": page,
            "version": self._version(page),
            "problem": self._problem,
            "cards": self._cards.get(page, []),
        }
        output = add_to_head(output, f"<style>{asset('review.css')}</style>")
        return add_to_body(output, f"<script>({asset('review.js')})({script_json(data)})</script>")
