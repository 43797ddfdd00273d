"""Garbage collection for a process that reads one site and then ends."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    # A site's parsed pages live to the end, and tracing them again and again is wasted.
    gc.set_threshold(500_000, 20, 100)
    atexit.register(gc.freeze)  # and so is tracing them once more on the way out
