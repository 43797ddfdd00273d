"""A Jinja template as HTML in which the code is out of a translator's reach, and back."""

from __future__ import annotations

import html
import re

from mkdocs_ko_translate.markup.scanner import TOKEN

_OPEN = r"\{%[-+]?\s*"
_CODE = re.compile(
    # What these enclose may end up anywhere: in a class name, a script or a look-up.
    rf"{_OPEN}(?P<name>macro|raw|trans|filter|call|set(?=[^=%]*%\}}))\b.*?{_OPEN}end(?P=name).*?%\}}"
    rf"|{_OPEN}block\s++(?!announce|outdated|content)(?:(?!&lt;)[^<])*?{_OPEN}endblock.*?%\}}"
    r"|\{%.*?%\}|\{#.*?#\}|\{\{.*?\}\}",
    re.DOTALL,
)
_TAG_OR_CODE = re.compile(f"{_CODE.pattern}|{TOKEN.pattern}", re.DOTALL)
_HIDDEN = re.compile(rf'<(?:var|pre) class="jinja">([^<]*)</\w+>|{_CODE.pattern}', re.DOTALL)


def hide_code(template: str) -> str | None:
    """Give None for a template that is no HTML, or that would not come back as it is.

    >>> hide_code("<p>Hello {{ name }}</p>")
    '<p>Hello <var class="jinja">{{ name }}</var></p>'
    """

    def wrapped(found: re.Match[str]) -> str:
        tag = "var" if found[0].startswith("{{") else "pre"  # a slot, or the end of a segment
        return found[0] if found[0][0] == "<" else f'<{tag} class="jinja">{found[0]}</{tag}>'

    hidden = _TAG_OR_CODE.sub(wrapped, _CODE.sub(lambda code: html.escape(code[0]), template))
    is_html = TOKEN.search(template) or re.search(rf"{_OPEN}block\b", template)
    return hidden if is_html and restore_code(hidden) == template else None


def restore_code(hidden: str) -> str:
    return _HIDDEN.sub(lambda code: html.unescape(code[1] or code[0]), hidden)
