"""Join the review page's data, styles and scripts into a document that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from mkdocs_ko_translate.site.korean.page_assets import script_json

# Each imports only from those before it. They share one scope, so their top-level names differ.
_MODULES = (
    "common/basics",
    "common/dom",
    "common/storage",
    "common/client",
    "strings",
    "dom",
    "po",
    "replacing",
    "state",
    "actions",
    "parts",
    "row",
    "texts-view",
    "findings-view",
    "replace-view",
    "main",
)
_IMPORT_OR_EXPORT = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def review_page(
    data: Mapping[str, Any], first_view: str, server: Mapping[str, str] | None = None
) -> str:
    """With `server`, the page saves through the preview that served it. Without, it is a file."""
    script = _IMPORT_OR_EXPORT.sub("", "".join(_asset(f"{name}.js") for name in _MODULES))
    style = _asset("review.css")
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    if server:
        policy += "; connect-src 'self'"
    start = script_json({"data": data, "view": first_view, "server": server})
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>Korean review</title>
<style>{style}</style>
<noscript>This page needs JavaScript: open it in a browser.
<span lang="ko">이 페이지에는 JavaScript가 필요합니다. 브라우저에서 여세요.</span></noscript>
<script type="application/json" id="start">{start}</script>
<script type="module">{script}</script>
</html>"""


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
