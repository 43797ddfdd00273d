"""What the links of a Korean page need, besides Korean words."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from urllib.parse import urljoin

from mkdocs_ko_translate.site.project import KOREAN_FOLDER

_LINK = re.compile(
    r'(<(?:a|img|source|video|iframe)\s[^<>]*?\b(?:href|src)=")((?:/(?!/)|\.\./)[^"#?]*)'
)
_CROSS_REFERENCE = re.compile(r'(<a class="autorefs [^"]*")( title="[^"]*")?(?= href="([^"]*)")')


def adjust_links(html: str, page_url: str, site_path: str, page_urls: Collection[str]) -> str:
    """Keep links that MkDocs does not resolve pointing where the author meant, from one level down.

    `site_path` is the path of the English site, such as `/project/`.
    """

    def adjusted(match: re.Match[str]) -> str:
        link = match[2]
        if link.startswith(site_path):  # `/project/guide/` should lead to the Korean guide
            url = link.removeprefix(site_path)
            if url in page_urls or f"{url}/" in page_urls:
                link = f"{site_path}{KOREAN_FOLDER}{url}"
        elif link[0] == ".":  # a link that leaves the site has one more folder to leave
            target = posixpath.normpath(posixpath.join(posixpath.dirname(page_url), link))
            link = "../" * target.startswith("..") + link
        return match[1] + link

    return _LINK.sub(adjusted, html)


def translate_tooltips(html: str, english: str, page_url: str, headings: Mapping[str, str]) -> str:
    """autorefs titles a link with its target's English heading, unless the link's words say it."""
    english_titles = defaultdict(list)
    for _, title, link in reversed(_CROSS_REFERENCE.findall(english)):
        english_titles[link].append(title)

    def translated(match: re.Match[str]) -> str:
        title = (english_titles[match[3]] or [match[2] or ""]).pop()
        korean = headings.get(urljoin(f"/{page_url}", match[3]), "")
        is_text = korean and "&lt;" not in korean  # Material shows a tooltip as HTML
        return match[1] + (f' title="{korean}"' if title and is_text else title)

    return _CROSS_REFERENCE.sub(translated, html)
