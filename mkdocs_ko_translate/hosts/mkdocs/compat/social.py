"""Material's social plugin, which starts to draw a page's card before the page is translated."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import FIRST, LAST, Listener, join_build
from mkdocs_ko_translate.site.compat.cards import KoreanCards


def draw_korean_cards(config: MkDocsConfig, english_dir: Path) -> None:
    """Call this before the Korean build starts."""
    plugin: Any
    for plugin in list(config.plugins.values()):
        is_social = type(plugin).__module__.startswith("material.plugins.social")
        if is_social and plugin.config["enabled"]:
            join_build(config, _Cards(plugin, config, english_dir))


class _Cards(Listener):
    def __init__(self, plugin: Any, config: MkDocsConfig, english_dir: Path) -> None:
        handlers = config.plugins.events["page_markdown"]
        if getattr(plugin, "on_page_markdown", None) not in handlers:
            raise InputError(
                "This version of Material's social plugin is not supported. "
                "Install mkdocs-material 9."
            )
        self._draw = plugin.on_page_markdown
        handlers.remove(self._draw)
        plugin.manifest = {}  # else it is the class's, which the English build has filled
        root = Path(config.config_file_path).parent
        self._cards = KoreanCards(plugin.config, config.theme.get("font"), root, english_dir)

    @event_priority(LAST)  # when the title and the description are Korean
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        self._draw(page.markdown, page=page, config=config, files=files)

    @event_priority(FIRST)  # before a feed notes the size of each picture
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._cards.finish(Path(config.site_dir))
