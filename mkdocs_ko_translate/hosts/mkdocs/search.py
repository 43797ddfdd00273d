"""Make search work in Korean, where a particle is written as part of its word."""

from __future__ import annotations

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.site.page_assets import asset

_PARTICLES = "(?:에서|에게|으로|로|에|와|과)[는도의만]?|부터|까지|보다|처럼|[은는이가을를의도만]"
_PUNCTUATION = r"\s()\[\],!?:;“”‘’"
# Material cuts both pages and queries at this pattern, so 프록시를 and 프록시는 become 프록시.
_SEPARATOR = (
    rf"[{_PUNCTUATION}]+|\.(?=\s|$)|(?<=[A-Za-z0-9])(?=[가-힣])(?:{_PARTICLES})(?![가-힣])"
    rf"|(?<=[가-힣]{{2}})(?:{_PARTICLES})(?=[{_PUNCTUATION}.]|$)"
)


def configure_search(config: MkDocsConfig) -> None:
    """Call this before the search plugins read their options."""
    for name, plugin in config.plugins.items():
        if name == "search":
            plugin.config.update(lang=["ko"], min_search_length=1, prebuild_index=False)
        elif name.endswith("/search"):
            separator = plugin.config.get("separator") or r"[\s\-]+"
            # Its English pipeline would trim Hangul away.
            plugin.config.update(lang=["en"], pipeline=[], separator=f"{_SEPARATOR}|{separator}")


def install_tokenizer(config: MkDocsConfig) -> None:
    """Replace the Korean support of MkDocs' own search, which only trims punctuation."""
    script = Path(config.site_dir, "search", "lunr.ko.js")
    if script.exists():
        script.write_text(asset("lunr.ko.js").replace("PARTICLES", _PARTICLES), encoding="utf-8")
