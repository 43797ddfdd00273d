"""The styles and scripts that go into pages. They are inlined, so any theme and any path works."""

from __future__ import annotations

import json
import re
from functools import cache
from importlib.resources import files


@cache
def asset(name: str, package: str = __package__) -> str:
    text = files(package).joinpath("assets", name).read_text(encoding="utf-8")
    return re.sub(r"^\s*(?://.*)?\n?", "", text, flags=re.MULTILINE).strip()


def script_json(value: object) -> str:
    """Write a value into a script, where `</script>` in a string would end it."""
    return json.dumps(value).replace("<", "\\u003c")


def script_call(name: str, *arguments: object, package: str = __package__) -> str:
    """Give a script element that calls the function in an asset."""
    return f"<script>({asset(name, package)})(...{script_json(arguments)})</script>"


def start_head_with(page: str, markup: str) -> str:
    """Put a script before the page's others. The charset must stay in the first kilobyte."""
    start = re.search(r"<meta charset[^<>]*>", page) or re.search(r"<head\b[^<>]*>", page)
    return page[: start.end()] + markup + page[start.end() :] if start else page


def add_to_head(page: str, markup: str) -> str:
    return page.replace("</head>", f"{markup}</head>", 1)


def add_to_body(page: str, markup: str) -> str:
    """Material's instant navigation runs again only the scripts inside its container."""
    container = re.search(r'<div [^<>]*data-md-component="container"[^<>]*>', page)
    if container:
        return page[: container.end()] + markup + page[container.end() :]
    before, end, after = page.rpartition("</body>")
    return before + markup + end + after if end else page
