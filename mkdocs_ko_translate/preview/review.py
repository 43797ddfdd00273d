"""The review layer of the live preview: what each segment was, and where to correct it."""

from __future__ import annotations

from collections.abc import Callable

from mkdocs_ko_translate.report.finding import explain
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.korean_text import KoreanText
from mkdocs_ko_translate.site.page_assets import add_to_body, add_to_head, asset, script_json
from mkdocs_ko_translate.site.project import shown
from mkdocs_ko_translate.storage.catalog import file_for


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
        self._memory = korean.memory
        self._problem = problem
        self._version = version
        self._cards: dict[str, list[dict[str, object]]] = {}

    def decorate(self, segment: Segment, html: str) -> str:
        result = self._memory.lookup(segment)
        if result.state == "exempt":
            return html
        state = "pending" if result.state == "missing" else result.state
        folder = self._memory.catalog.folder
        if result.entry:
            where = f"Correct it in {shown(folder / result.entry.file)}:{result.entry.line}"
        else:
            file = shown(folder / file_for(segment.page))
            where = f"Run `ko-translate translate {segment.page}`, then correct it in {file}"
        mentions = self._memory.settings.policy.read(segment).mentions
        cards = self._cards.setdefault(segment.page, [])
        cards.append(
            {
                "english": segment.readable(segment.text),
                "where": where,
                "reasons": [f"{explain(fault, segment)} [{fault.rule}]" for fault in result.faults],
                "terms": [
                    m.term.korean if m.term.korean and result.korean else m.written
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
        output = add_to_head(output, f"<style>{asset('review.css', __package__)}</style>")
        return add_to_body(
            output, f"<script>({asset('review.js', __package__)})({script_json(data)})</script>"
        )
