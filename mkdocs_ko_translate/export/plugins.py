"""What an export must bring along for other plugins, or do in their place."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from mkdocs_ko_translate.export.config import merge_option
from mkdocs_ko_translate.hosts.mkdocs.compat.static_i18n import SITE_OPTIONS
from mkdocs_ko_translate.hosts.raw_config import as_mapping, set_plugin_options
from mkdocs_ko_translate.site.english.pages import EnglishPage, EnglishSite
from mkdocs_ko_translate.site.languages import KOREAN, base_code

# Their work is in the export already: titles in Korean, and pages as files.
NAVIGATION_MAKERS = ("awesome-nav", "awesome-pages", "literate-nav")
PAGE_MAKER = "gen-files"

STATIC_I18N = "i18n"

# A new folder has no history. With these options a plugin builds there, and uses one once it has.
_WITHOUT_HISTORY: dict[str, dict[str, bool]] = {
    "git-revision-date-localized": {"fallback_to_build_date": True, "strict": False},
    "git-authors": {"fallback_to_empty": True, "strict": False},
    "rss": {"use_git": False},
}
_BLOG = {"blog_dir": "blog", "post_dir": "{blog}/posts", "post_url_format": "{date}/{slug}"}

_INCLUDE = re.compile(r"""\{%\s*include(?:-markdown)?\s+["']([^"']+)["'](.*?)%\}""", re.DOTALL)
_CUTS_AT_PROSE = re.compile(r"""\b(?:start|end)=["'](?!<!--)""")


class Include(NamedTuple):
    """A file that a page pulls in."""

    target: str
    """Its path in the export."""
    path: Path
    is_prose: bool
    """False for code, and for Markdown that is cut at words which translation would change."""


def includes_of(source: str, name: str, docs_dir: Path) -> Iterator[Include]:
    """List the files outside the docs that include-markdown reads for the page `name`."""
    for found in _INCLUDE.finditer(source):
        base = posixpath.dirname(name) if found[1].startswith(("./", "../")) else ""
        relative = posixpath.normpath(posixpath.join(base, found[1]))
        path = docs_dir / relative
        if relative.startswith("../") and not relative.startswith("../../") and path.is_file():
            is_prose = path.suffix == ".md" and not _CUTS_AT_PROSE.search(found[2])
            yield Include(relative.removeprefix("../"), path, is_prose)


def generated_files(site: EnglishSite) -> dict[str, Path]:
    return {
        file.src_uri: Path(file.abs_src_path)
        for file in site.files or ()
        if file.abs_src_path and PAGE_MAKER in (file.generated_by or "")
    }


def free_from_git(raw: dict[str, Any]) -> list[str]:
    """Let the plugins that read git's history do without it. List those that cannot."""
    names = as_mapping(raw.get("plugins"))
    for name in names.keys() & _WITHOUT_HISTORY.keys():
        set_plugin_options(raw, name, _WITHOUT_HISTORY[name])
    dates = names.get("git-revision-date-localized")
    if isinstance(dates, dict) and "locale" in dates:
        set_plugin_options(raw, "git-revision-date-localized", {"locale": KOREAN.code})
    return [name for name in names if name.startswith("git-") and name not in _WITHOUT_HISTORY]


def use_korean_cards(raw: dict[str, Any]) -> None:
    """The social plugin downloads the font that it is told to, and its usual ones lack Hangul."""
    for name, options in as_mapping(raw.get("plugins")).items():
        if name in ("social", "material/social"):
            layout = options.get("cards_layout_options") or {}
            layout = layout | {"font_family": "Noto Sans KR"}
            set_plugin_options(raw, name, {"cards_layout_options": layout})


def post_slug(page: EnglishPage, plugins: Mapping[str, Any]) -> str:
    """Give the slug that the blog has made of a post's English title, if this is a post."""
    if "slug" in page.meta or "date" not in page.meta:
        return ""
    for given in (options for name, options in plugins.items() if "blog" in name):
        options = _BLOG | {key: value for key, value in given.items() if isinstance(value, str)}
        posts = posixpath.normpath(options["post_dir"].format(blog=options["blog_dir"]))
        before, slug, after = options["post_url_format"].rstrip("/").rpartition("{slug}")
        if slug and (posts == "." or page.name.startswith(f"{posts}/")):
            beginning = re.escape(before.rpartition("}")[2])
            ending = ".*".join(map(re.escape, re.split(r"\{\w+\}", after)))
            found = re.search(rf"{beginning}([^/]+?){ending}(?:/|\.html)$", unquote(page.url))
            return found[1] if found else ""
    return ""


class StaticI18n:
    """The options of mkdocs-static-i18n. Without it there are no entries, and nothing changes."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        options = as_mapping(raw.get("plugins")).get(STATIC_I18N, {})
        self._entries: list[dict[str, Any]] = options.get("languages") or []
        self._has_folders = options.get("docs_structure") == "folder"

    def plain_name(self, name: str) -> str:
        """Give `a.md` for `en/a.md` or `a.en.md`."""
        return self._split(name)[0]

    def english_and_korean(self, files: Mapping[str, Path]) -> dict[str, Path]:
        """Give the English files under their plain names, and the Korean ones under `ko/`."""
        unmarked, marked = {}, {}
        for name, content in files.items():
            plain, entry = self._split(name)
            if entry is None:
                unmarked[name] = content
            elif entry.get("default"):
                marked[plain] = content
            elif _is_korean(entry):
                marked[KOREAN.prefix + plain] = content
        return unmarked | marked

    def apply_settings(self, raw: dict[str, Any]) -> None:
        """Move into `raw` what is set for the default language, and then what is set for Korean."""
        defaults = [entry for entry in self._entries if entry.get("default")]
        if defaults and defaults[0].get("nav"):
            raw["nav"] = defaults[0]["nav"]
        for entry in (*defaults, *filter(_is_korean, self._entries)):
            for key in filter(entry.get, SITE_OPTIONS):
                merge_option(raw, key, entry[key])

    def _split(self, name: str) -> tuple[str, dict[str, Any] | None]:
        for entry in self._entries:
            code = re.escape(str(entry.get("locale")))
            mark = rf"^{code}/" if self._has_folders else rf"\.{code}(?=\.\w+$)"
            if (plain := re.sub(mark, "", name)) != name:
                return plain, entry
        return name, None


def _is_korean(entry: Mapping[str, Any]) -> bool:
    return base_code(entry.get("locale")) == KOREAN.code
