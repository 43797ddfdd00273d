"""Read the files that a build wrote, to see that the Korean got there and the code is intact.

The Korean reaches a page through a host's events. If a new release or another plugin changed
those, the build would otherwise succeed with English at the Korean addresses.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from mkdocs_ko_translate.report.finding import shorten
from mkdocs_ko_translate.segment import TAG
from mkdocs_ko_translate.site.code_elements import code_in
from mkdocs_ko_translate.site.english.pages import EnglishPage, EnglishSite, read_source
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.languages import ERROR_PAGE, file_at
from mkdocs_ko_translate.site.project import display_path

# Plain words are written alike whatever escapes or minifies the page.
_ENGLISH = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)+")
_KOREAN = re.compile(r"[가-힣]+(?: [가-힣]+)*")
_SAMPLES = 3
_ADVICE = (
    "Another plugin, or this release of the site generator, builds pages in a way that "
    "mkdocs-ko-translate does not know. Please report it, with the output of `pip freeze`."
)


def published_code(site: EnglishSite, folder: Path) -> dict[str, Counter[str]]:
    """Give the code of each page that a build wrote to `folder`, by the page's address."""
    urls = [*(page.url for page in site.pages.values()), ERROR_PAGE]
    return {url: code_in(read_source(file_at(folder, url))) for url in urls}


def audit_site(
    korean: KoreanText, manual: Collection[str], english: Mapping[str, Counter[str]], folder: Path
) -> Iterator[str]:
    """Say what is wrong with the Korean site in `folder`.

    `manual` names the pages built from a person's Korean. `english` is the English site's code.
    """
    for problem in (
        *_english_pages(korean, manual, folder),
        *_changed_code(korean, english, folder),
    ):
        yield f"{problem} {_ADVICE}"


def _english_pages(korean: KoreanText, manual: Collection[str], folder: Path) -> Iterator[str]:
    pages = korean.text.site.pages.values()
    files = {page.name: file_at(folder, page.url) for page in pages}
    if files and not any(path.is_file() for path in files.values()):
        yield f"No Korean page was written to {display_path(folder)}."

    def is_english(page: EnglishPage) -> bool:
        if page.manual_page:
            return page.name not in manual
        return _lacks_korean(korean, page.name, files[page.name])

    english = [page.name for page in pages if files[page.name].is_file() and is_english(page)]
    if english:
        yield (
            f"{display_path(files[english[0]])} came out in English, though its Korean is there "
            f"({len(english)} of {len(files)} pages did)."
        )


def _changed_code(
    korean: KoreanText, english: Mapping[str, Counter[str]], folder: Path
) -> Iterator[str]:
    """Report each page that lacks code of its English.

    A manual page, a macro or a template may have other code in Korean on purpose. So what counts
    is the English code that the Korean build's parser or theme gave too.
    """
    for url, published in published_code(korean.text.site, folder).items():
        lost = ((english[url] & korean.code[url]) | korean.proved_code[url]) - published
        path = file_at(folder, url)
        if lost and path.is_file():
            code = shorten(next(iter(lost)))
            yield f"{display_path(path)} has changed or lost the code `{code}` of its English page."


def _lacks_korean(korean: KoreanText, page: str, path: Path) -> bool:
    """A page may show neither language, as when it is encrypted or its template has no content."""
    body = korean.text.pages[page].body
    if not body:
        return False
    segments = korean.own_segments.get(page) or body.segments
    prose = [s for s in segments if s.kind != "attribute" and not s.is_in_code]
    longest = sorted(prose, key=lambda segment: -len(segment.text))[:_SAMPLES]
    samples = {}
    for segment, text in korean.memory.published(longest).items():
        english_words, korean_words = _longest(_ENGLISH, segment.text), _longest(_KOREAN, text)
        if english_words and korean_words:
            samples[english_words] = korean_words
    output = path.read_bytes()
    shows_english = all(words in output for words in samples)
    return shows_english and any(words not in output for words in samples.values())


def _longest(pattern: re.Pattern[str], tagged: str) -> bytes:
    runs: list[str] = pattern.findall(TAG.sub("\0", tagged))
    return max(runs, key=len, default="").encode()
