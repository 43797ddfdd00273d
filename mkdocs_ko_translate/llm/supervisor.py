"""Run a program once, and leave none of its processes behind. This is a process of its own.

It reads one line of JSON and answers with another. It ends the program as soon as its own input
closes, which happens however its parent ends: by Ctrl-C, with a daemon thread, or killed.
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

_SECONDS_TO_DRAIN = 2  # a process that has left the group can hold a pipe open for ever


def run(arguments: list[str], request: str, timeout: float, most_bytes: int) -> dict[str, Any]:
    """Give what the program printed, as Latin-1, and its status. That is None if it was ended."""
    if sys.platform == "win32":
        _end_descendants_on_exit()
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        arguments, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    )
    is_over = threading.Event()
    output, errors = bytearray(), bytearray()

    def write(stream: IO[bytes]) -> None:
        with suppress(OSError), stream:  # it need not read its input
            stream.write(request.encode())

    def read(stream: IO[bytes], kept: bytearray) -> None:
        while len(output) <= most_bytes and (chunk := os.read(stream.fileno(), 65536)):
            kept += chunk
            del errors[:-most_bytes]
        if len(output) > most_bytes:
            is_over.set()

    def end_after(wait: Callable[[], object]) -> None:
        wait()
        is_over.set()

    _start(write, process.stdin)
    readers = [_start(read, process.stdout, output), _start(read, process.stderr, errors)]
    _start(end_after, process.wait)
    _start(end_after, sys.stdin.read)
    is_over.wait(timeout)
    status = process.returncode
    with suppress(OSError):  # nothing is left
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    for reader in readers:
        reader.join(_SECONDS_TO_DRAIN)
    texts = {"output": output.decode("latin-1"), "errors": errors.decode("latin-1")}
    return {"status": status, **texts}


def _start(function: Callable[..., None], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


if sys.platform == "win32":

    def _end_descendants_on_exit() -> None:
        """Join a job object, which all descendants inherit, and which dies with its last handle."""
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9. Only its LimitFlags are set.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        is_set = kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        if not (is_set and kernel.AssignProcessToJobObject(job, HANDLE(-1))):  # this process
            raise ctypes.WinError(ctypes.get_last_error())


def main() -> None:
    try:
        result = run(**json.loads(sys.stdin.readline()))
    except (OSError, ValueError) as error:
        result = {"cannot_start": str(error)}
    with suppress(OSError):  # the parent is gone
        print(json.dumps(result), flush=True)
    os._exit(0)  # threads are still reading


if __name__ == "__main__":
    main()
