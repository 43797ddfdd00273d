"""How each HTML element counts when a page is cut into segments."""

from __future__ import annotations

import re

from mkdocs_ko_translate.segment import Kind


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# A block ends the segment before it. Any other element, known or not, is a slot.
BLOCKS = _names("""
    address article aside audio blockquote body button canvas caption center col colgroup dd details
    dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr
    html iframe label legend li main menu nav noscript object ol optgroup option p pre section
    select summary table tbody td textarea tfoot th thead title tr ul video
""")
VOID = _names("area base br col embed hr img input link meta param source track wbr")

# Nothing inside these is prose.
OPAQUE_TAGS = _names("code kbd math pre samp script style svg template textarea tt var vegachart")
# A notebook's code cells and all their output, in nbconvert's lab and classic templates.
_NOTEBOOK_CLASSES = _names("""
    jp-CodeMirrorEditor jp-InputPrompt jp-OutputPrompt jp-Cell-outputWrapper jp-OutputArea
    jp-OutputArea-output input_prompt output_wrapper output_area output_subarea
""")
OPAQUE_CLASSES = _NOTEBOOK_CLASSES | _names("""
    arithmatex doc-labels doc-object-name doc-signature emojione gemoji katex keys magiclink
    material-icons material-icons-outlined material-symbols-outlined material-symbols-rounded math
    mermaid notranslate termy twemoji use-termynal
""")
# Of what is opaque, these hold code blocks whose comments count. A cell's output never does.
AROUND_CODE_CLASSES = _names("jp-CodeMirrorEditor termy")
# Left open by mistake, these swallow the rest of the page in a browser too.
RUN_TO_END = _names("pre script style textarea")
# Inline by their tag, but standing apart from the sentence beside them.
BLOCK_CLASSES = _names("caption-prefix filename doc-section-title")

# Beside a sentence rather than part of it.
FURNITURE = re.compile(
    r"<!--|<(?:br|input)\b|<a [^>]*\b(?:headerlink|anchor-link|footnote-backref)\b"
    r"|<(a|span) [^>]*></\1>$"
)
ICON = re.compile(r"<(?:img|svg)\b|<(?:span|a)\b[^>]*>(?:<span\b[^>]*>)?<(?:img|svg)\b")

# Scripts show the `data-` ones, as a lightbox does its caption.
READABLE_ATTRIBUTES = _names("""
    alt aria-description aria-label data-caption data-description data-title data-tooltip
    placeholder title
""")

EMPHASIS = {"em": "em", "i": "em", "strong": "strong", "b": "strong"}
"""The emphasis that a person may add, by the tags that stand for it."""

_KINDS: dict[str, Kind] = {
    **{f"h{level}": "heading" for level in range(1, 7)},
    **dict.fromkeys(("button", "dt", "label", "legend", "option", "span", "th"), "label"),
    "summary": "box",
    "li": "item",
    "td": "cell",
}


def kind_of(name: str, classes: frozenset[str]) -> Kind:
    return "box" if "admonition-title" in classes else _KINDS.get(name, "paragraph")
