"""Find the server of `mkdocs serve`, which MkDocs shows to plugins only with live reload on.

This relies on `mkdocs.commands.serve.serve` making its server before the first build, and keeping
it in a local variable.
"""

from __future__ import annotations

import inspect

from mkdocs.livereload import LiveReloadServer


def running_server() -> LiveReloadServer | None:
    """Look among the callers, during the first build."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        for value in frame.f_locals.values() if frame.f_code.co_name == "serve" else ():
            if isinstance(value, LiveReloadServer):
                return value
    return None
