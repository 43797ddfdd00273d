"""The second build, which is handed the English build's pages with the Korean in them."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from mkdocs_ko_translate.hosts.zensical.compat import search, settings
from mkdocs_ko_translate.hosts.zensical.compat.runtime import (
    Config,
    PageSource,
    Rendered,
    run_build,
)
from mkdocs_ko_translate.hosts.zensical.finishing import Finisher
from mkdocs_ko_translate.hosts.zensical.reading import EnglishBuild
from mkdocs_ko_translate.hosts.zensical.toc import toc_entries, toc_items
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.site.english.config_text import translate_config
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.korean.links import KoreanLinks, rebase_links
from mkdocs_ko_translate.site.korean.page import RenderedPage, translate_page
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.languages import KOREAN
from mkdocs_ko_translate.site.manual_pages import read_page


def build_korean(
    english: EnglishBuild, korean: KoreanText, folder: Path, overlay: Overlay | None = None
) -> dict[str, str]:
    """Write the Korean site, and give the HTML of each page that a person translated whole."""
    origin, site = english.origin, english.site
    links = KoreanLinks(
        origin.site_url,
        (page.url for page in site.pages.values()),
        (english.rendered[name][0].url for name in site.other_languages if name in english.titles),
    )
    with tempfile.TemporaryDirectory() as templates:
        for name, source in korean.templates().items():
            (path := Path(templates, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source.encode())
        korean_pass = _KoreanPass(english, korean, links, folder, Path(templates), overlay)
        run_build(origin.path, korean_pass, english.references, strict=False)
    Finisher(english, korean, links, korean_pass.pages).finish(folder)
    for name, path in english.files.written.items():
        if not name.endswith(".md"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
    return korean_pass.written_html


class _KoreanPass:
    def __init__(
        self,
        english: EnglishBuild,
        korean: KoreanText,
        links: KoreanLinks,
        folder: Path,
        templates: Path,
        overlay: Overlay | None,
    ) -> None:
        self.pages: dict[str, RenderedPage] = {}
        self.written_html: dict[str, str] = {}
        self._english = english
        self._korean = korean
        self._links = links
        self._folder = folder
        self._templates = templates
        self._overlay = overlay
        self._project = english.origin.project
        self._macro_openers = settings.macro_openers(english.origin.config)

    def configure(self, config: Config) -> None:
        english = self._english
        settings.build_afresh_into(config, self._folder)
        settings.skip_validation(config)  # the English build has reported the same links
        settings.exclude_files(config, english.files.hidden)
        settings.override_templates(config, self._templates)
        config["theme"]["language"] = KOREAN.code
        translate_config(config, lambda text: self._korean.label("", text))
        settings.use_korean_dates(config)
        options = settings.search_options(config)
        options["separator"] = search.korean_separator(options["separator"])
        site_url = english.origin.site_url
        config["site_url"] = site_url + self._project.prefix if site_url else None
        if not self._project.korean_only:
            config["extra"]["alternate"] = english.switcher.links.alternates()
            others = english.site.other_languages.keys() & english.titles.keys()
            settings.exclude_files(config, sorted(others))
            settings.link_to_english(
                config, {n: (english.titles[n], english.rendered[n][0].url) for n in others}
            )

    def render(self, source: PageSource, parse: Callable[[PageSource], Rendered]) -> Rendered:
        if self._overlay:
            self._overlay.checkpoint()
        if (english := self._english.site.pages.get(source.name)) is None:
            return parse(source)
        rendered, title = self._untranslated(english, source, parse)
        toc = toc_items(rendered["toc"])
        page = RenderedPage(english.name, rendered["content"], title, rendered["meta"], toc)
        translate_page(page, self._korean, self._overlay.decorate if self._overlay else None)
        self.pages[english.name] = page
        html = page.html
        return Rendered(
            # Its links are still relative to the Markdown file.
            content=html if self._project.korean_only else self._links.in_content(html, page.name),
            title=page.title,
            meta=dict(page.meta),
            toc=toc_entries(toc, html, headings_of(html)),
        )

    def _untranslated(
        self, english: EnglishPage, source: PageSource, parse: Callable[[PageSource], Rendered]
    ) -> tuple[Rendered, str]:
        """Parse a page again only where the result may differ: a macro can ask for the language."""
        if english.written:
            markdown, meta = read_page(english.written)
            docs_dir = self._english.origin.docs_dir
            markdown = rebase_links(
                markdown, english.name, lambda name: (docs_dir / name).is_file()
            )
            meta_json = json.dumps(json.loads(source.meta_json) | meta, default=str)
            rendered = parse(source._replace(markdown=markdown, meta_json=meta_json))
            self.written_html[english.name] = rendered["content"]
            return rendered, source.nav_title or str(meta.get("title") or english.title)
        if any(opener in source.markdown for opener in self._macro_openers):
            return parse(source), english.title
        before, rendered = self._english.rendered[english.name]
        # The core adds to the front matter in each build's language, as with dates from git.
        given = json.loads(before.meta_json)
        changed = {key: value for key, value in rendered["meta"].items() if given.get(key) != value}
        return rendered | {"meta": json.loads(source.meta_json) | changed}, english.title
