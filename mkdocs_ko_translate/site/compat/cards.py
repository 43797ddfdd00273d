"""Social cards, which Material and Zensical draw in a font that seldom has Hangul.

Both keep each font in `fonts/FAMILY/` of the plugin's cache, and download only what is not there.
The Korean build gets a cache of its own, in which a font with Hangul goes by each of those names.
In one cache, each language's cards would also overwrite the other's.
"""

from __future__ import annotations

import os
import shutil
import struct
from collections.abc import Iterable, MutableMapping
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.site.project import log

_CACHE_DIR, _CARDS_DIR = ".cache/plugin/social", "assets/images/social"
FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "~/Library/Fonts",
    "/System/Library/Fonts",
    "$WINDIR/Fonts",
)
# The regular and the bold file of each, best first.
_HANGUL_FONTS = (
    ("NotoSansKR-Regular.ttf", "NotoSansKR-Bold.ttf"),
    ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    ("NanumGothic.ttf", "NanumGothicBold.ttf"),
    ("malgun.ttf", "malgunbd.ttf"),
    ("AppleSDGothicNeo.ttc", "AppleSDGothicNeo.ttc"),
)


class KoreanCards:
    """The cards of one instance of the social plugin, in a Korean build."""

    def __init__(self, options: MutableMapping[str, Any], root: Path, english_dir: Path) -> None:
        """Change the plugin's `options`. The English site must be in `english_dir` by now."""
        english_cache = root / options.get("cache_dir", _CACHE_DIR)
        families = [path for path in english_cache.glob("fonts/*") if path.is_dir()]
        latin = [family for family in families if not any(map(has_hangul, family.glob("*.?tf")))]
        font = _installed_font() if latin else {}
        # A card is not drawn again when only its font file has changed.
        cache = english_cache / "ko" / (font["Regular"].stem if font else "own")
        for family in families:
            files = {path.name: path for path in family.glob("*.?tf")}
            if font and family in latin:
                files = {f"{style}.ttf": path for style, path in font.items()}
            _copy_once(files, cache / "fonts" / family.name)
        options["cache_dir"] = str(cache)
        self._english_cards: dict[Path, bytes] = {}  # read now: `output: korean` writes over them
        if latin and not font:
            cards = (english_dir / options.get("cards_dir", _CARDS_DIR)).rglob("*.png")
            self._english_cards = {c.relative_to(english_dir): c.read_bytes() for c in cards}

    def finish(self, korean_dir: Path) -> None:
        """Where no font has Hangul, publish the English pictures in place of rows of boxes."""
        if not self._english_cards:
            return
        for name, picture in self._english_cards.items():
            if (korean_dir / name).is_file():
                (korean_dir / name).write_bytes(picture)
        log.info(
            "Social cards stay in English, since their font has no Hangul. Install Noto Sans CJK "
            "or Nanum Gothic, or set `font_family: Noto Sans KR` in `cards_layout_options`."
        )


def has_hangul(font: Path) -> bool:
    """An OpenType font lists its Unicode ranges in the table `OS/2`. Bit 56 is for Hangul."""
    with font.open("rb") as file:
        head = file.read(1024)  # the list of tables
        record = head.find(b"OS/2")
        if record < 0:
            return False
        (table,) = struct.unpack_from(">I", head, record + 8)
        file.seek(table + 46)  # bits 32 to 63
        return bool(int.from_bytes(file.read(4)) >> (56 - 32) & 1)


def _installed_font() -> dict[str, Path]:
    """Give the file of each style, or nothing."""
    files = {path.name: path for path in _files_under(FONT_FOLDERS)}
    for regular, bold in _HANGUL_FONTS:
        if regular in files:
            return {"Regular": files[regular], "Bold": files.get(bold, files[regular])}
    return {}


def _files_under(folders: Iterable[str]) -> list[Path]:
    roots = (Path(os.path.expandvars(os.path.expanduser(folder))) for folder in folders)
    return [path for root in roots for path in root.rglob("*.tt?")]


def _copy_once(files: dict[str, Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        copy = folder / name
        if not copy.exists() or copy.stat().st_size != source.stat().st_size:
            shutil.copyfile(source, copy)
