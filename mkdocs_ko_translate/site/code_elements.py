"""The code in a page, which must come out of the Korean build as it went in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from html import unescape

from mkdocs_ko_translate.markup.mermaid import change_click_links
from mkdocs_ko_translate.markup.scanner import TOKEN
from mkdocs_ko_translate.markup.switches import overlaps

Replacement = Callable[[re.Match[str]], str]

_HTML_CODE = re.compile(
    r"<(?=(?-i:[!ckpstvCKPSTV]))"  # a quick way past most tags
    r"(?:!--.*?(?:-->|\Z)|(script|style)[\s>][^<]*+.*?(?:</\1|\Z)"
    # An element that is left open, as in "a <var> tag", holds prose and is no code.
    r"|(?P<name>code|kbd|pre|samp|textarea|tt|var)(?:\s[^<>]*)?>"
    r"(?P<content>[^<]*+(?:<(?!/?(?P=name)[\s>])[^<]*+)*+)</(?P=name)\s*>)",
    re.DOTALL | re.IGNORECASE,
)
_MARKDOWN_CODE = re.compile(
    r"^[ \t>]*+(`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+\1|\Z)"
    r"|(?<![`\\])(`++)(?:(?!\n[ \t]*\n).)+?(?<!`)\2(?!`)",
    re.DOTALL | re.MULTILINE,
)


def code_in(html: str) -> Counter[str]:
    """Count the text of each code element, as a browser shows it.

    >>> code_in('<code>a\\n b</code> <pre><code><b>x</b> &lt; 1</code></pre> <var> is open')
    Counter({'a b': 1, 'x < 1': 1})
    """
    found: Counter[str] = Counter()
    # The links of a diagram are meant to differ, as any link is.
    for element in _HTML_CODE.finditer(change_click_links(html, lambda _: "")):
        text = _text_of(element["content"] or "")
        if not text.strip():
            continue
        keeps_spacing = element["name"].lower() in ("pre", "textarea")
        found[text if keeps_spacing else " ".join(text.split())] += 1
    return found


@lru_cache(maxsize=4096)  # a build reads each piece of code four times
def _text_of(code: str) -> str:
    return unescape(TOKEN.sub("", code))


def sub_in_html(pattern: re.Pattern[str], replacement: Replacement, html: str) -> str:
    """Replace as `re.sub` does, but not in code elements, scripts or styles."""
    return _sub_outside(_HTML_CODE, pattern, replacement, html)


def sub_in_markdown(pattern: re.Pattern[str], replacement: Replacement, markdown: str) -> str:
    """Replace as `re.sub` does, but not in fenced blocks or code spans."""
    return _sub_outside(_MARKDOWN_CODE, pattern, replacement, markdown)


def _sub_outside(
    code: re.Pattern[str], pattern: re.Pattern[str], replacement: Replacement, text: str
) -> str:
    if not pattern.search(text):
        return text
    spans = [element.span() for element in code.finditer(text)]

    def replace(found: re.Match[str]) -> str:
        ends_in_code = overlaps(spans, (found.end(), found.end()))
        return found[0] if ends_in_code else replacement(found)

    return pattern.sub(replace, text)
