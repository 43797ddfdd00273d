"""Where the links of the Korean site lead, and the sitemap that lists its pages."""

from __future__ import annotations

import gzip
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from mkdocs_ko_translate.markup.mermaid import change_click_links
from mkdocs_ko_translate.site.built_files import rewrite_file
from mkdocs_ko_translate.site.code_elements import sub_in_markdown
from mkdocs_ko_translate.site.languages import file_at, path_to_root
from mkdocs_ko_translate.site.project import KOREAN_FOLDER

# A minifier drops the quotes.
_LINK = re.compile(
    r"""(<(?:a|area|img|source|video|iframe)(?:\s[^<>]*?)?"""
    r"""\s(?:href|src)=["']?)((?<=["'])[^"'#?<>]+|[^\s"'#?<>]+)"""
)
_NAMES_LANGUAGE = re.compile(r"<[^<>]*\shreflang=")
_ADDRESS_AS_WORDS = re.compile(r"[^<>]*>(?:<code>)?(?:https?://)?([^\s<>#?]+)")
_CLIMBING_LINK = re.compile(r"(\]\(<?|\]: +)\.\./([^\s()<>#?]+)")
_ABSOLUTE = re.compile(r"/|[\w+.-]+:")
_CROSS_REFERENCE = re.compile(r'(<a class="autorefs [^"]*")( title="[^"]*")?(?= href="([^"]*)")')
# These follow the newest release or the work in progress. versions.js looks into the others.
_VERSION_ALIASES = ("latest", "stable", "dev")
_SITEMAP_ENTRY = re.compile(rb"\s*<url>.*?</url>", re.DOTALL)
_SITEMAP_ADDRESS = re.compile(rb"<loc>\s*(.*?)\s*</loc>", re.DOTALL)


class KoreanLinks:
    """Keeps the links that no host resolves pointing where the author meant, from under `ko/`."""

    def __init__(
        self, site_url: str, page_urls: Iterable[str], other_languages: Iterable[str] = ()
    ) -> None:
        """`site_url` is the English site's, or empty. `other_languages` are pages with no twin."""
        self._site = urlsplit(site_url.rstrip("/") + "/")
        self._pages = set(map(_page_key, page_urls))
        self._others = set(map(_page_key, other_languages))
        self._roots = [self._site.path]
        self._links_to_files: dict[str, set[str]] = defaultdict(set)  # by their page's address
        version = os.environ.get("MIKE_DOCS_VERSION")
        if version and site_url:  # which then ends in a version too
            names = (version, *_VERSION_ALIASES)
            self._roots += (urljoin(self._site.path, f"../{name}/") for name in names)

    def in_content(self, html: str, page_url: str) -> str:
        """Adjust what a page's author wrote. `page_url` is the English page's. Call it once."""
        return _change_links(html, lambda link: self.adjusted(link, page_url))

    def in_page(self, output: str, page_url: str) -> str:
        """Adjust the links of a finished page, whatever put them there.

        Those that climb out of the site stay, since the ones from `in_content` are among them.
        """
        return _change_links(output, lambda link: self._to_right_language(link, page_url))

    def in_written_files(self, korean_dir: Path) -> None:
        """Adjust the links to what is no page, such as a feed or a redirect, if `ko/` has it."""

        def to_twin(links: set[str], link: str) -> str:
            root, url = self._split(link)
            if link in links and _is_served(korean_dir, url):
                return root + KOREAN_FOLDER + url
            return link

        for page_url, links in self._links_to_files.items():
            change = partial(_change_links, change=partial(to_twin, links))
            rewrite_file(file_at(korean_dir, page_url), change)
        self._in_text_files(korean_dir)

    def _in_text_files(self, korean_dir: Path) -> None:
        """Adjust llms.txt and its kin, which list the pages and their sources by full address."""
        if not self._site.netloc:
            return
        root = self._site.geturl()
        address = re.compile(rf"""{re.escape(root)}([^\s"'`<>()#?]*)""")

        def adjusted(link: re.Match[str]) -> str:
            return root + KOREAN_FOLDER + link[1] if _is_served(korean_dir, link[1]) else link[0]

        for path in korean_dir.glob("llms*.txt"):
            rewrite_file(path, partial(sub_in_markdown, address, adjusted))

    def adjusted(self, link: str, page_url: str) -> str:
        # A link that leaves the site has one more folder to leave.
        leaves = link.startswith(".") and _target(link, page_url).partition("/")[0] == ".."
        return f"../{link}" if leaves else self._to_right_language(link, page_url)

    def _to_right_language(self, link: str, page_url: str) -> str:
        if _ABSOLUTE.match(link):
            return self._in_korean(link, page_url)
        if not self._others:
            return link
        target = _target(link, page_url)
        if _page_key(target) not in self._others:
            return link
        slash = "/" if link.endswith("/") else ""
        return path_to_root(KOREAN_FOLDER + page_url) + target + slash

    def _in_korean(self, link: str, page_url: str) -> str:
        """`/project/guide/` should lead to the Korean guide."""
        root, url = self._split(link)
        if not root or url.startswith(KOREAN_FOLDER):
            return link
        if _page_key(url) in self._pages:
            return root + KOREAN_FOLDER + url
        self._links_to_files[page_url].add(link)
        return link

    def _split(self, link: str) -> tuple[str, str]:
        """Give the site's root as a link spells it, and the rest. Another site's has no root."""
        host = re.match(rf"(?:https?:)?//{re.escape(self._site.netloc)}(?=/|$)", link)
        origin = host[0] if host and self._site.netloc else ""
        path = link.removeprefix(origin)
        is_same_host = origin or re.match("/(?!/)", path)
        root = next((root for root in self._roots if f"{path}/".startswith(root)), None)
        if not (is_same_host and root):
            return "", link
        return origin + root, path[len(root) :]


def _is_served(site_dir: Path, url: str) -> bool:
    """Unlike `Path.is_file`, this raises nothing for a name that no file can have."""
    name = unquote(url)
    if name.startswith("/") or ".." in name.split("/"):
        return False
    return any(map(os.path.isfile, (site_dir / name, site_dir / name / "index.html")))


def _change_links(html: str, change: Callable[[str], str]) -> str:
    def changed(link: re.Match[str]) -> str:
        new = change(link[2])
        # A link that names its language is meant to lead there.
        if new == link[2] or _NAMES_LANGUAGE.match(html, link.start()):
            return link[0]
        if "//" not in new:
            return link[1] + new
        words = _ADDRESS_AS_WORDS.match(html, link.end())
        is_spelt_out = words and link[2].rstrip("/").endswith(f"//{words[1].rstrip('/')}")
        return link[0] if is_spelt_out else link[1] + new  # it must lead where it says

    return change_click_links(_LINK.sub(changed, html), change)


def _target(link: str, page_url: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page_url), link))


def _page_key(url: str) -> str:
    """Give one spelling for all the addresses of a page."""
    return re.sub(r"(?:^|/)(?:index\.html|\./?)?$", "", unquote(url))


def rebase_links(markdown: str, page: str, is_file: Callable[[str], object]) -> str:
    """A person's `ko/guide.md` is rendered in the place of `page`, one folder up.

    A link that is right from where the file lies, such as `../images/a.png`, must climb one less.
    """

    def rebased(link: re.Match[str]) -> str:
        is_lost = _target(f"../{link[2]}", page).startswith("../")
        if is_lost and is_file(unquote(_target(link[2], page))):
            return link[1] + link[2]
        return link[0]

    return sub_in_markdown(_CLIMBING_LINK, rebased, markdown)


def edit_url_of(file: Path, english_url: str, docs_dir: Path, page: str) -> str:
    """Give the address that edits `file`, from the one that edits the English page.

    Where that address does not end in the page's folders, it is all that is known, and stays.
    """
    shared = next(f for f in (docs_dir, *docs_dir.parents) if file.is_relative_to(f))
    old, new = (path.relative_to(shared).as_posix() for path in (docs_dir / page, file))
    for spell in (str, quote, lambda path: quote(path, safe="")):
        before, found, after = english_url.rpartition(spell(old))
        if found and before.endswith(("/", "=", "%2F")):
            return before + (quote(new) if spell is str else spell(new)) + after
    return english_url


def translate_tooltips(html: str, english: str, page_url: str, headings: Mapping[str, str]) -> str:
    """autorefs titles a link with its target's English heading, unless the link's words say it."""
    english_titles = defaultdict(list)
    for _, title, link in reversed(_CROSS_REFERENCE.findall(english)):
        english_titles[link].append(title)

    def translated(match: re.Match[str]) -> str:
        titles = english_titles[match[3]]
        title = titles.pop() if titles else match[2] or ""
        korean = headings.get(urljoin(f"/{page_url}", match[3]), "")
        is_text = korean and "&lt;" not in korean  # Material shows a tooltip as HTML
        return match[1] + (f' title="{korean}"' if title and is_text else title)

    return _CROSS_REFERENCE.sub(translated, html)


def add_korean_to_sitemap(site_dir: Path) -> None:
    """Search engines look for one sitemap, at the root. A second call adds nothing."""
    root, korean = site_dir / "sitemap.xml", site_dir / KOREAN_FOLDER / "sitemap.xml"
    if not (root.is_file() and korean.is_file()):
        return
    before, end, after = root.read_bytes().rpartition(b"</urlset>")
    known = set(_SITEMAP_ADDRESS.findall(before))
    entries = _SITEMAP_ENTRY.findall(korean.read_bytes())
    new = [entry for entry in entries if known.isdisjoint(_SITEMAP_ADDRESS.findall(entry))]
    if not (end and new):
        return
    merged = before.rstrip() + b"".join(new) + b"\n" + end + after
    root.write_bytes(merged)
    packed = root.with_suffix(".xml.gz")
    if packed.exists():
        packed.write_bytes(gzip.compress(merged, mtime=0))
