"""Material's social plugin, which starts to draw a page's card before the page is translated."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import FIRST, LAST, Listener, join_build
from mkdocs_ko_translate.site.compat.cards import KOREAN_CACHE, KoreanCards


def forget_mixed_cards(config: MkDocsConfig) -> None:
    """Call this before the English build starts.

    Earlier releases let Korean cards overwrite the English ones in the plugin's cache.
    """
    for plugin in _instances(config).values():
        cache = Path(config.config_file_path).parent / plugin.config["cache_dir"]
        if not (cache / KOREAN_CACHE).exists():
            (cache / "manifest.json").unlink(missing_ok=True)
            plugin.manifest = {}


def draw_korean_cards(config: MkDocsConfig, english: MkDocsConfig) -> None:
    """Call this before the Korean build starts."""
    plugins: Any = config.plugins
    for name, english_plugin in _instances(english).items():
        plugin = plugins[name]
        plugin.manifest = {}  # else it is the class's, which the English build has filled
        plugin.config["cache_dir"] = english_plugin.config["cache_dir"]  # as that has resolved it
        font = config.theme.get("font")
        cards = KoreanCards(plugin.config, font, Path.cwd(), Path(english.site_dir))
        draw = getattr(plugin, "on_page_markdown", None)  # Material 9.6 draws late enough
        if draw:
            config.plugins.events["page_markdown"].remove(draw)
        join_build(config, _Cards(cards, draw))


def _instances(config: MkDocsConfig) -> dict[str, Any]:
    return {
        name: plugin
        for name, plugin in config.plugins.items()
        if type(plugin).__module__.startswith("material.plugins.social")
        and plugin.config["enabled"]
    }


class _Cards(Listener):
    def __init__(self, cards: KoreanCards, draw: Callable[..., object] | None) -> None:
        self._cards = cards
        self._draw = draw

    @event_priority(LAST)  # when the title and the description are Korean
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        if self._draw:
            self._draw(page.markdown, page=page, config=config, files=files)

    @event_priority(FIRST)  # before a feed notes the size of each picture
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._cards.finish(Path(config.site_dir))
