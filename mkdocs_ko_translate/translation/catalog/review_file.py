"""The file that the review page saves, and the addresses by which it names each use of a text."""

from __future__ import annotations

from collections.abc import Sequence

from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.catalog.contexts import PageUses


def addresses_of(page: str, segments: Sequence[Segment]) -> dict[Segment, str]:
    """Give each of a page's segments an address, unique among the site's uses of its English.

    It describes the use by what stands around it, in digests, so it holds none of that text.
    """
    uses = PageUses(segments)
    texts = ["", *(_mark(segment.words) for segment in segments), ""]
    addresses = {}
    for alike in uses.of.values():
        for number, use in enumerate(alike, 1):
            position = uses.position[use]
            role, section = _mark(use.is_title, use.sense), _mark(use.heading)
            fields = (number, len(alike), role, section, texts[position], texts[position + 2])
            addresses[use] = f"{page}#{'.'.join(map(str, fields))}"
    return addresses


def _mark(*parts: object) -> str:
    return digest(*parts)[:6]
