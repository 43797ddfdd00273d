"""Everything that decides how segments are translated."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Severity
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.llm.presets import Model


class Budget(NamedTuple):
    """The most that one run may spend."""

    amount: float
    unit: Literal["tokens", "dollars"]

    def __str__(self) -> str:
        return f"{self.amount:,.0f} tokens" if self.unit == "tokens" else f"${self.amount:g}"


@dataclass(frozen=True, slots=True)
class Settings:
    """The options that concern translation, resolved."""

    policy: Policy
    models: tuple[Model, ...]
    """The model and then its fallback. Empty for `provider: none`."""
    cache_dir: Path
    catalog_dir: Path
    instructions: str = ""
    budget: Budget | None = None
    reviewed_only: bool = False
    vocabulary: bool = True
    """Whether a small model's requests carry hints from the built-in vocabulary."""
    editor: Model | None = None
    """Who gives Korean a second read. There is one wherever there are `models`."""
    edits_every_line: bool = False
    """False where the editor reads only the lines that have a flag."""
    missing: Severity = "error"
    """The severity of English that has no Korean yet."""
    for_files: Settings | None = None
    """The same where requests go through batch files, which always have a model to name."""
