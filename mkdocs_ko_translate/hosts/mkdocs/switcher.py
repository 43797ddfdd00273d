"""Link each page to its twins, in the English build and in those of mkdocs-static-i18n."""

from __future__ import annotations

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import FIRST, LAST, Listener, page_url
from mkdocs_ko_translate.hosts.mkdocs.plugin_pages import finish_plugin_pages
from mkdocs_ko_translate.site.english.other_languages import language_folders
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.korean.switcher import Switcher, own_alternates
from mkdocs_ko_translate.site.languages import ENGLISH, KOREAN, with_closing_slash


class SwitcherListener(Listener):
    """Learns the site's languages in the English build, and adds the links to them."""

    def __init__(self, site: EnglishSite) -> None:
        self.switcher = Switcher("")
        self._site = site
        self._code = ENGLISH.code  # which mkdocs-static-i18n may call `en-US`

    @event_priority(LAST - 1)  # after the reader has found the other languages' pages
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if static_i18n.builds_other_language(config):
            return
        self._code = static_i18n.current_language(config) or ENGLISH.code
        others = self._site.other_languages
        folders = language_folders(others.values(), own_alternates(config.extra.get("alternate")))
        i18n = static_i18n.languages(config)
        languages = [*i18n, *folders] if i18n else [ENGLISH, *folders, KOREAN]
        self.switcher = Switcher(with_closing_slash(config.site_url), languages)
        urls = {file.src_uri: page_url(file) for file in files.documentation_pages()}
        self.switcher.pair_pages(urls, others, lambda n: static_i18n.twins_of(files.src_uris[n]))

    @event_priority(LAST)  # after mkdocs-static-i18n and hooks have set their own list
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        offer_alternates(self.switcher, config)

    @event_priority(LAST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        offer_alternates(self.switcher, config)

    @event_priority(FIRST)  # before a minifier rewrites the tags that are looked for
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        code = static_i18n.current_language(config) or ENGLISH.code
        return self.switcher.add_to_page(output, page.url, code, static_i18n.twins_of(page.file))

    @event_priority(FIRST)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if not template_name.endswith(".html"):
            return output
        code = static_i18n.current_language(config) or ENGLISH.code
        return self.switcher.add_to_template(output, template_name, code)

    @event_priority(LAST + 1)  # after the plugins, and before the Korean build
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._site.files and not static_i18n.builds_other_language(config):
            finish_plugin_pages(config, self._site.files, self._add_to_plugin_page)

    def _add_to_plugin_page(self, output: str, url: str) -> str:
        if "ko-translate-links" in output:  # another language's page
            return output
        self.switcher.pair_pages({url: url}, {})
        return self.switcher.add_to_page(output, url, self._code)


def offer_alternates(switcher: Switcher, config: MkDocsConfig) -> None:
    """Take the site's own list of languages, and give the theme the full one."""
    own = own_alternates(static_i18n.take_alternates(config))
    outside = [link for link in static_i18n.outside_links(config) if link not in own]
    switcher.own = [*own, *outside]
    if "material" in (config.theme.name or "") or "features" in config.theme:
        config.extra["alternate"] = switcher.alternates()
