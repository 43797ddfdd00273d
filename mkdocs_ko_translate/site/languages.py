"""The languages of a site, and where each lives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs_ko_translate.site.project import KOREAN_FOLDER

ERROR_PAGE = "404.html"


@dataclass(frozen=True, slots=True)
class Language:
    """One language of the built site."""

    code: str
    name: str
    """As the switcher shows it."""
    prefix: str
    """Its folder within the built site, such as `ko/`."""


ENGLISH = Language("en", "English", "")
KOREAN = Language("ko", "한국어", KOREAN_FOLDER)


def base_code(code: object) -> str:
    """
    >>> base_code("ko-KR"), base_code("en_US")
    ('ko', 'en')
    """
    return str(code).replace("_", "-").partition("-")[0].lower()


def path_to_root(url: str) -> str:
    """
    >>> path_to_root("ko/guide/")
    '../../'
    """
    return "../" * url.count("/")


def with_closing_slash(site_url: str | None) -> str:
    """An address that is unknown stays empty."""
    return site_url.rstrip("/") + "/" if site_url else ""


def file_at(site_dir: Path, url: str) -> Path:
    """Give the file that a built site serves for a page's address."""
    path = site_dir / unquote(url)
    return path if url.endswith(".html") else path / "index.html"


def links_to(alternate: Mapping[str, Any], folder: str) -> bool:
    """Say whether an entry of `extra.alternate` leads to a folder such as `ja/`."""
    link = str(alternate.get("link", "")).removesuffix("index.html")
    return f"/{link.strip('/')}/".endswith(f"/{folder}")
