"""Run requests from ordinary code."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Coroutine
from typing import Any


def run_to_end(work: Coroutine[Any, Any, None]) -> None:
    """Like `asyncio.run`, which fails where a notebook or another plugin has a loop running."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)

    def drive() -> None:
        loop.run_until_complete(asyncio.wait([task]))
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()

    thread = threading.Thread(target=drive, daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.2)  # Windows delivers Ctrl-C only between waits
    except KeyboardInterrupt:
        loop.call_soon_threadsafe(task.cancel)
        thread.join(1)
        raise
    task.result()
