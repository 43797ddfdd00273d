"""Find a site's configuration, and the generator that it is written for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from mkdocs_ko_translate.errors import InputError

HostName = Literal["mkdocs", "zensical"]

_YAML_NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml")
_TOML_NAME = "zensical.toml"


@dataclass(frozen=True, slots=True)
class SiteChoice:
    """What `-f` and `--host` say. What they leave open is decided from the files."""

    path: Path | None = None
    host: HostName | None = None

    def find_config(self) -> Path | None:
        """With both kinds of file, take the one that has our options, and else Zensical's."""
        if self.path:
            return self.path
        names = _YAML_NAMES if self.host == "mkdocs" else (_TOML_NAME, *_YAML_NAMES)
        found = [Path(name) for name in names if Path(name).is_file()]
        if len(found) > 1 and found[0].name == _TOML_NAME and not self.host:
            # Even misspelt, so that the slip is reported and not passed over.
            mentions_us = re.search(rb"(?i)ko.?tran", found[0].read_bytes())
            return found[0] if mentions_us else found[1]
        return found[0] if found else None

    def resolve(self) -> tuple[Path, HostName]:
        path = self.find_config()
        if path is None:
            wanted = "mkdocs.yml" if self.host == "mkdocs" else f"mkdocs.yml or {_TOML_NAME}"
            found = " or ".join(path.as_posix() for path in _configs_nearby())
            raise InputError(
                f"There is no {wanted} here. Run this in the site's folder, or pass -f"
                + (f" with {found}." if found else ".")
            )
        if path.suffix.lower() != ".toml":
            if self.host:
                return path, self.host
            return path, "zensical" if _only_zensical_can_build(path) else "mkdocs"
        if self.host == "mkdocs":
            raise InputError(f"MkDocs cannot read {path}. Name a mkdocs.yml, or leave out --host.")
        return path, "zensical"


def _configs_nearby() -> list[Path]:
    """List the configurations in the places where a repository keeps one, if not at its root."""
    patterns = (f"{at}/{name}" for at in ("*", "doc*/*") for name in (_TOML_NAME, *_YAML_NAMES))
    return sorted(path for pattern in patterns for path in Path().glob(pattern))


def _only_zensical_can_build(path: Path) -> bool:
    """Zensical has a theme under its own name and Material's, and needs none to be named."""
    if not find_spec("zensical"):
        return False
    from mkdocs_ko_translate.hosts.raw_config import load_raw

    theme = load_raw(path).get("theme")
    name = theme.get("name", "zensical") if isinstance(theme, dict) else theme
    return name == "zensical" or (name == "material" and not find_spec("material"))
