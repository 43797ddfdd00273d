"""A change in what MkDocs or a plugin does inside is noticed, and never gives silent English."""

import mkdocs.plugins
import pytest
from material.plugins import tags
from material.plugins.blog.plugin import BlogPlugin
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme
from pymdownx.snippets import SnippetPreprocessor

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.mkdocs import second_build
from mkdocs_ko_translate.hosts.mkdocs.compat import material, mike
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import (
    QuickTheme,
    SecondConfig,
    set_current_page,
)
from mkdocs_ko_translate.markup.renderer import Renderer

Plugins = mkdocs.plugins.PluginCollection


def removing_a_plugin_removes_its_events(patch):
    def remove(self, name):
        plugin = self.data.pop(name) if hasattr(self, "data") else dict.pop(self, name)
        for handlers in self.events.values():
            handlers[:] = [h for h in handlers if getattr(h, "__self__", None) is not plugin]

    patch.setattr(Plugins, "__delitem__", remove)


def an_event_is_gone(name):
    return lambda patch: patch.setattr(Plugins, name, lambda self, item, **_: item)


def changed_content_is_ignored(patch):
    original = Plugins.on_page_content
    patch.setattr(
        Plugins, "on_page_content", lambda self, html, **k: (original(self, html, **k), html)[1]
    )


def plugins_are_shared_between_configs(patch):
    patch.setattr(
        second_build, "config_with_new_plugins", lambda path: SecondConfig(config_file_path=path)
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (removing_a_plugin_removes_its_events, "cannot join a build"),
        (an_event_is_gone("on_page_content"), "the content of index.md"),
        (an_event_is_gone("on_env"), "the English pages"),
        (changed_content_is_ignored, "site/ko/index.html came out in English"),
        (plugins_are_shared_between_configs, "gets the plugins of the first"),
    ],
)
def test_a_change_in_mkdocs_fails_a_strict_build(site, monkeypatch, change, message):
    site.page("# Guide\n\nSome words to read.\n")
    change(monkeypatch)
    result = site.build(clean=False, strict=True)
    assert result.is_aborted and message in result.log


def test_a_page_that_shows_no_content_raises_no_alarm(site):
    site.config["theme"] = {"name": "mkdocs", "custom_dir": "overrides"}
    site.write("overrides/bare.html", "<html><head></head><body></body></html>")
    site.page("---\ntemplate: bare.html\n---\nSome words to read.\n")
    site.build(strict=True)


@pytest.mark.parametrize("name", ["mkdocs", "material"])
def test_the_quick_theme_has_the_same_files(name):
    def files_of(theme):
        config = MkDocsConfig()
        config.load_dict({"site_dir": "/site", "theme": theme, "use_directory_urls": True})
        (files := Files([])).add_files_from_theme(theme.get_env(), config)
        return set(files.src_uris), theme.dirs, theme.static_templates

    assert files_of(QuickTheme.like(theme := Theme(name))) == files_of(theme)


def test_the_current_page_is_where_mkdocs_looks_for_it(site):
    site.preamble = "markdown_extensions:\n  - pymdownx.snippets: {base_path: !relative }\n"
    site.write("docs/a/part.txt", "Run `make` first.\n")
    site.page('--8<-- "part.txt"\n', "a/b.md")
    site.page("먼저 `cmake`를 실행합니다.\n", "a/b.ko.md")
    assert "`make` is missing" in site.cli("check", status=1)
    with pytest.raises(InputError, match="not supported"):
        set_current_page(object(), None)


def test_snippets_are_noted_or_refused(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Words.")
    renderer = Renderer(["pymdownx.snippets"], {"pymdownx.snippets": {"base_path": [tmp_path]}})
    renderer.html('--8<-- "a.txt"')
    assert renderer.included == {"a.txt": tmp_path / "a.txt"}
    monkeypatch.delattr(SnippetPreprocessor, "get_snippet_path")
    with pytest.raises(InputError, match="pymdown-extensions is not supported"):
        renderer.html("Words.")


def excerpts_have_another_name(patch):
    original = BlogPlugin.on_page_context

    def renamed(self, context, **others):
        original(self, context, **others)
        context["excerpts"] = context.pop("posts", None)

    patch.setattr(BlogPlugin, "on_page_context", renamed)


def authors_are_kept_elsewhere(patch):
    original = BlogPlugin.on_page_content

    def moved(self, html, *, page, **others):
        vars(page).pop("authors", None)
        return original(self, html, page=page, **others)

    patch.setattr(BlogPlugin, "on_page_content", moved)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (excerpts_have_another_name, "the excerpts of blog/index.md stay in English"),
        (authors_are_kept_elsewhere, "its authors and links stay in English"),
        (lambda patch: patch.setattr(tags.item_title, "__name__", "by_title"), "another order"),
    ],
)
def test_a_change_in_materials_plugins_is_a_warning(site, monkeypatch, change, message):
    site.config["theme"], site.plugins = "material", ["blog", "tags"]
    site.page("# News\n", "blog/index.md")
    site.page("---\ndate: 2026-03-01\n---\n# First post\n", "blog/posts/a.md")
    change(monkeypatch)
    assert any(message in warning for warning in site.build(clean=False).warnings)


def test_a_blog_whose_drafts_cannot_be_told_is_refused(site):
    site.config["theme"], site.plugins = "material", ["blog"]
    site.save()
    with second_build.second_config(second_build.Origin(str(site.root / "mkdocs.yml"))) as config:
        post = Page(None, File("a.md", config.docs_dir, config.site_dir, True), config)
        post.excerpt = None
        with pytest.raises(InputError, match="blog is not supported"):
            material.is_draft(post, config)


def test_a_mike_without_its_option_is_refused(site):
    site.plugins = ["mike"]
    site.save()
    with second_build.second_config(second_build.Origin(str(site.root / "mkdocs.yml"))) as config:
        mike.keep_address(config)
        del config.plugins["mike"].config["canonical_version"]
        with pytest.raises(InputError, match="mike is not supported"):
            mike.keep_address(config)


def test_a_theme_that_remembers_announcements_otherwise_is_a_warning(site):
    theme = {"name": "material", "custom_dir": "overrides", "features": ["announce.dismiss"]}
    site.config |= {"theme": theme, "hooks": ["hook.py"]}
    banner = '{% extends "base.html" %}{% block announce %}1{% endblock %}'
    site.write("overrides/main.html", banner)
    site.write("hook.py", "def on_post_page(html, **_): return html.replace('__md_hash', 'digest')")
    site.page("Some words.\n")
    assert "has no `__md_hash`" in site.build(clean=False).warnings[0]
