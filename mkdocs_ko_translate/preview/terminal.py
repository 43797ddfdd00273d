"""Tell the terminal of each trouble when it begins, and not again while it lasts."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.site.project import log


class Terminal:
    """Remembers the troubles that each part of the preview has at present."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._troubles: dict[str, set[str]] = {}
        self._lock = threading.Lock()

    def report(self, source: str, messages: Iterable[str]) -> None:
        """Replace the troubles of one source. One that had ended is news when it comes back."""
        with self._lock:
            before = self._troubles.pop(source, set())
            others = set().union(*self._troubles.values())
            own = [m for m in dict.fromkeys(messages) if m and m not in others]
            self._troubles[source] = set(own)
        for message in own:
            if message not in before:
                self._warn(message)


def describe(error: Exception) -> str:
    """Put into words an error that a worker has survived."""
    if isinstance(error, KoTranslateError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    log.debug("The preview goes on after this error:", exc_info=error)
    return f"{type(error).__name__}: {error}"
