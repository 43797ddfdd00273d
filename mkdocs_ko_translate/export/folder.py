"""Write an export, never touching a file that it did not write or that was edited since."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from mkdocs_ko_translate.errors import InputError

MANIFEST = ".ko-translate-export.json"


def write_folder(folder: Path, files: Mapping[str, bytes | Path]) -> None:
    """Each file is given by its content, or by a file to copy."""
    manifest = folder / MANIFEST
    try:
        ours: dict[str, str] = dict(json.loads(manifest.read_bytes())) if manifest.exists() else {}
    except (ValueError, TypeError) as error:
        raise InputError(f"{manifest} is damaged. Export to an empty folder.") from error
    digests = {name: _digest(content) for name, content in files.items()}
    present = {
        name: _digest(folder / name) for name in {*files, *ours} if (folder / name).is_file()
    }
    foreign = [
        name for name in files if present.get(name) not in (None, ours.get(name), digests[name])
    ]
    if foreign:
        more = f" and {len(foreign) - 1} more" if len(foreign) > 1 else ""
        raise InputError(
            f"{folder / foreign[0]}{more} would be "
            "overwritten, but export did not write that content. Nothing was changed. Move "
            "corrections into the catalog and delete such files, or export to an empty folder."
        )
    for name, content in files.items():
        if present.get(name) != digests[name]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(_bytes(content))
    for name in ours.keys() - files.keys():
        is_inside = (folder / name).resolve().is_relative_to(folder.resolve())
        if is_inside and present.get(name) == ours[name]:
            (folder / name).unlink()
    manifest.write_text(json.dumps(digests, indent=0, sort_keys=True), encoding="utf-8")


def _bytes(content: bytes | Path) -> bytes:
    return content.read_bytes() if isinstance(content, Path) else content


def _digest(content: bytes | Path) -> str:
    return hashlib.sha256(_bytes(content)).hexdigest()
