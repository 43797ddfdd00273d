"""Search engines look for one sitemap, at the root, so it lists the Korean pages too."""

from __future__ import annotations

import gzip
import re
from pathlib import Path

from mkdocs_ko_translate.site.project import KOREAN_FOLDER

_ENTRY = re.compile(rb"\s*<url>.*?</url>", re.DOTALL)
_ADDRESS = re.compile(rb"<loc>\s*(.*?)\s*</loc>", re.DOTALL)


def add_korean_to_sitemap(site_dir: Path) -> None:
    """`site_dir` is the English site's folder. A second call adds nothing."""
    root, korean = site_dir / "sitemap.xml", site_dir / KOREAN_FOLDER / "sitemap.xml"
    if not (root.is_file() and korean.is_file()):
        return
    before, end, after = root.read_bytes().rpartition(b"</urlset>")
    known = set(_ADDRESS.findall(before))
    entries = _ENTRY.findall(korean.read_bytes())
    if end and (new := [entry for entry in entries if known.isdisjoint(_ADDRESS.findall(entry))]):
        merged = before.rstrip() + b"".join(new) + b"\n" + end + after
        root.write_bytes(merged)
        if (packed := root.with_suffix(".xml.gz")).exists():
            packed.write_bytes(gzip.compress(merged, mtime=0))
