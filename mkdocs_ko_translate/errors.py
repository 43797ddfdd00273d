"""Every exception of the package, grouped by what the caller does about it."""

from pathlib import Path


class KoTranslateError(Exception):
    """Something that the user can mend. The message names the cause and the fix."""


class InputError(KoTranslateError):
    """An option, a glossary or a file named by the user is wrong: stop before doing any work."""


class MissingFileError(InputError):
    """A file that the user has named is not there: a server can wait for it."""

    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.folder = next(parent for parent in path.absolute().parents if parent.is_dir())
        """The nearest folder that exists. Only that can be watched for the file to come."""


class CatalogError(KoTranslateError):
    """A catalog file, or an entry of it, cannot be read: report it, and leave that text alone."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class RunStoppedError(KoTranslateError):
    """Further requests would fail or be wasted: send no more, and build from what is stored."""


class OutageError(RunStoppedError):
    """The provider cannot be reached or keeps failing: the same run may work later."""


class EffortError(RunStoppedError):
    """The model cannot reason as little as it was asked to. It may take a higher effort."""


class TransientError(KoTranslateError):
    """The same request may work in a moment."""

    def __init__(self, message: str, *, wait: float | None = None, throttled: bool = False) -> None:
        super().__init__(message)
        self.wait = wait
        self.throttled = throttled


class LengthFieldError(TransientError):
    """The server objects to the limit on the reply's length. Without one it will use its own."""


class RejectedError(KoTranslateError):
    """The provider will not take this request, but may take a smaller one."""
