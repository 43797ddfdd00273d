"""Keep links that MkDocs does not resolve pointing where the author meant, from one level down."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection

_LINK = re.compile(
    r'(<(?:a|img|source|video|iframe)\s[^<>]*?\b(?:href|src)=")((?:/(?!/)|\.\./)[^"#?]*)'
)


def adjust_links(html: str, page_url: str, site_path: str, page_urls: Collection[str]) -> str:
    """`site_path` is the path of the English site, such as `/project/`."""

    def adjusted(match: re.Match[str]) -> str:
        link = match[2]
        if link.startswith(site_path):  # `/project/guide/` should lead to the Korean guide
            url = link.removeprefix(site_path)
            if url in page_urls or f"{url}/" in page_urls:
                link = f"{site_path}ko/{url}"
        elif link[0] == ".":  # a link that leaves the site has one more folder to leave
            target = posixpath.normpath(posixpath.join(posixpath.dirname(page_url), link))
            link = "../" * target.startswith("..") + link
        return match[1] + link

    return _LINK.sub(adjusted, html)
