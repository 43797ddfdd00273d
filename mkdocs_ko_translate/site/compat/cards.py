"""Social cards, which Material and Zensical draw in a font that seldom has Hangul.

Both keep each font in `fonts/FAMILY/` of the plugin's cache, and download only what is not there.
The Korean build gets a cache of its own, in which a font with Hangul goes by each of those names.
In one cache, each language's cards would also overwrite the other's.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.files import replace_file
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
_TABLE_LIST_SIZE = 1024
_WINDOWS_ENGLISH = (3, 1, 0x409)  # the platform, encoding and language of a font's name


class KoreanCards:
    """The cards of one instance of the social plugin, in a Korean build."""

    def __init__(
        self, options: MutableMapping[str, Any], theme_font: object, root: Path, english_dir: Path
    ) -> None:
        """Change the plugin's `options`. The English site must be in `english_dir` by now."""
        english_cache = root / options.get("cache_dir", _CACHE_DIR)
        families = {f.name: f for f in english_cache.glob("fonts/*") if f.is_dir()}
        latin = {name for name in families if not any(map(has_hangul, _faces(families[name])))}
        font = _installed_font() if latin else {}
        # A card is not drawn again when only its font's file has changed.
        cache = english_cache / "ko" / (font["Regular"].stem if font else "own")
        options["cache_dir"] = str(cache)
        for name, folder in families.items():
            _fill(cache / "fonts" / name, folder, font if name in latin else {})

        # The cache also has the fonts of earlier builds, and a site's own layout may use any.
        usual = _usual_family(options, theme_font)
        lacks_hangul = usual in latin if usual in families else bool(latin)
        self._english_cards: dict[Path, bytes] = {}  # read now: `output: korean` writes over them
        if lacks_hangul and not font:
            for card in (english_dir / options.get("cards_dir", _CARDS_DIR)).rglob("*.png"):
                self._english_cards[card.relative_to(english_dir)] = card.read_bytes()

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


def _usual_family(options: Mapping[str, Any], theme_font: object) -> str:
    """Give the one that the built-in layouts use."""
    own = options.get("cards_layout_options", {}).get("font_family")
    themes = theme_font.get("text") if isinstance(theme_font, Mapping) else None
    return str(own or themes or "Roboto")


def _installed_font() -> dict[str, Path]:
    """Give the file of each style, or nothing."""
    folders = (Path(os.path.expandvars(os.path.expanduser(name))) for name in FONT_FOLDERS)
    files = {path.name: path for folder in folders for path in folder.rglob("*.tt?")}
    for regular, bold in _HANGUL_FONTS:
        if regular in files:
            return {"Regular": files[regular], "Bold": files.get(bold, files[regular])}
    return {}


def _faces(family: Path) -> list[Path]:
    return list(family.glob("*.[ot]tf"))


def _fill(family: Path, english: Path, substitute: Mapping[str, Path]) -> None:
    """Give a family of the Korean cache the substitute's styles, or else its own."""
    for style, source in substitute.items():
        copy = family / f"{style}.ttf"
        if not copy.exists():
            replace_file(copy, _renamed(source.read_bytes(), family.name, style))
    for source in () if substitute else _faces(english):
        copy = family / source.name
        if not copy.exists():
            replace_file(copy, source.read_bytes())


def has_hangul(font: Path) -> bool:
    """An OpenType font lists its Unicode ranges in the table `OS/2`. Bit 56 is for Hangul."""
    with font.open("rb") as file:
        _, found, record = file.read(_TABLE_LIST_SIZE).partition(b"OS/2")
        file.seek(int.from_bytes(record[4:8]) + 46)  # bits 32 to 63
        return bool(found and int.from_bytes(file.read(4)) >> (56 - 32) & 1)


def _renamed(font: bytes, family: str, style: str) -> bytes:
    """Give a font a new table `name`. Zensical draws nothing with a font of another name."""
    names = {1: family, 2: style, 6: f"{family}-{style}".replace(" ", "")}
    records, strings = b"", b""
    for number, name in names.items():
        string = name.encode("utf-16-be")
        records += struct.pack(">6H", *_WINDOWS_ENGLISH, number, len(string), len(strings))
        strings += string
    table = struct.pack(">3H", 0, len(names), 6 + len(records)) + records + strings
    font += bytes(-len(font) % 4)
    place = font.index(b"name", 0, _TABLE_LIST_SIZE) + 8  # after the tag and the checksum
    return font[:place] + struct.pack(">2I", len(font), len(table)) + font[place + 8 :] + table
