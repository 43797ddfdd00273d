"""Any program as the model: a request is its standard input, and the reply its standard output."""

from __future__ import annotations

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import click
from anyio import CapacityLimiter, to_thread

from mkdocs_ko_translate.errors import RunStoppedError, TransientError
from mkdocs_ko_translate.llm.endpoint import Secrets
from mkdocs_ko_translate.llm.presets import MODEL_ARGUMENT, Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.wire import MAX_REPLY_BYTES, Reply
from mkdocs_ko_translate.segment import printable

_SECONDS_BEFORE_RETRY = 1
_CHARACTERS_SHOWN = 400
_SUPERVISOR = [sys.executable, "-P", "-S", str(Path(__file__).with_name("supervisor.py"))]


class CommandClient:
    """Requests to one program, which is started anew for each."""

    advice = "Check that `command` works in a terminal, and run again."

    def __init__(self, model: Model) -> None:
        self.model = model
        self._arguments = _command_line(model)
        self._program = Path(model.command[0]).name
        self._secrets = Secrets.in_environment()
        self._threads = CapacityLimiter(model.concurrency)
        self._stop: RunStoppedError | None = None

    async def close(self) -> None:
        """Nothing outlasts a request."""

    def stop(self, error: RunStoppedError) -> None:
        self._stop = error

    async def complete(self, prompt: Prompt, on_lost: Callable[[], None] = lambda: None) -> Reply:
        """Try twice, and no more: a status does not say whether waiting would help."""
        request = _as_text(prompt)
        with suppress(TransientError):
            return await self._attempt(request, on_lost)
        await asyncio.sleep(_SECONDS_BEFORE_RETRY)
        return await self._attempt(request, on_lost)

    async def _attempt(self, request: str, on_lost: Callable[[], None]) -> Reply:
        if self._stop:
            raise self._stop
        result = await self._run(request)
        if "cannot_start" in result:
            cause = result["cannot_start"]
            raise RunStoppedError(f"{self._program} cannot be started ({cause}). Check `command`.")
        status = result["status"]
        output, errors = (result[name].encode("latin-1") for name in ("output", "errors"))
        if len(output) > MAX_REPLY_BYTES:
            on_lost()
            raise self._failure(f"printed over {MAX_REPLY_BYTES // 10**6} MB", errors)
        if status is None:
            on_lost()
            raise self._failure(f"ran past the `timeout` of {self.model.timeout} s", errors)
        if status:  # assistants print their errors as if they were replies
            raise self._failure(f"ended with status {status}", errors.strip() or output)
        try:
            text = _plain(output.decode("utf-8-sig"))
        except UnicodeDecodeError:
            on_lost()
            raise self._failure("printed something that is not UTF-8", errors) from None
        if not text:
            raise self._failure("printed nothing", errors)
        return Reply("" if self._secrets.are_in(text, request) else text, True, None)

    async def _run(self, request: str) -> dict[str, Any]:
        task = {
            "arguments": self._arguments,
            "request": request,
            "timeout": self.model.timeout,
            "most_bytes": MAX_REPLY_BYTES,
        }
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            process = subprocess.Popen(
                _SUPERVISOR,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                # A program in Python would use the locale's encoding on a pipe.
                env={**os.environ, "PYTHONIOENCODING": "utf-8", "PWD": folder},
                start_new_session=True,
            )
            assert process.stdin and process.stdout
            try:
                process.stdin.write(f"{json.dumps(task)}\n".encode())
                process.stdin.flush()
                # In a thread, since Jupyter picks an event loop for Windows that has no processes.
                answer = await to_thread.run_sync(
                    process.stdout.read, abandon_on_cancel=True, limiter=self._threads
                )
            finally:
                process.communicate()  # which closes its input, and so ends the program
        if not answer:
            raise TransientError(f"the process that watches {self._program} was ended")
        result: dict[str, Any] = json.loads(answer)
        return result

    def _failure(self, what: str, printed: bytes) -> TransientError:
        text = self._secrets.redact(_plain(printed.decode("utf-8", "replace")))
        end = printable(text)[-_CHARACTERS_SHOWN:]
        return TransientError(f"{self._program} {what}: {end}".removesuffix(": "))


def _as_text(prompt: Prompt) -> str:
    r"""Write a conversation as one text, which ends with the last message.

    >>> _as_text(Prompt("Translate.", ["Terms", "OK", "<p1>Hi</p>"]))
    'Translate.\n\nUser:\n\nTerms\n\nAssistant:\n\nOK\n\nUser:\n\n<p1>Hi</p>\n'
    """
    turns = map("{}:\n\n{}".format, cycle(("User", "Assistant")), prompt.turns)
    return "\n\n".join([prompt.system, *turns]) + "\n"


def _plain(text: str) -> str:
    return click.unstyle(text).replace("\r\n", "\n").strip()


def _command_line(model: Model) -> list[str]:
    """Make paths absolute, since the program runs in another folder."""
    name, *given = model.command
    path = model.folder / os.path.expanduser(name)
    program = None if os.path.dirname(name) else shutil.which(name)
    # Before Python 3.12, only a search adds Windows' extensions, such as `.cmd`.
    program = program or shutil.which(str(path)) or shutil.which(path.name, path=path.parent)
    if not program:
        fix = "Make it executable." if path.is_file() else "Install it, or correct `command`."
        raise RunStoppedError(f"The program {name} was not found, or cannot be run. {fix}")
    arguments = [os.path.abspath(program)]
    for argument in given:
        beside = os.path.join(model.folder, os.path.expanduser(argument))
        is_folder = argument.startswith(("./", "../")) and os.path.isdir(beside)
        is_path = is_folder or os.path.isfile(beside)
        arguments.append(beside if is_path else argument.replace(MODEL_ARGUMENT, model.name))
    is_batch_file = program.lower().endswith((".cmd", ".bat"))
    if is_batch_file and re.search(r"[&|<>^%\n]", "".join(arguments)):
        raise RunStoppedError(
            f"Windows runs {program} in a shell, which would act on & | < > ^ % or a line break in "
            "`command`. Remove that character, or name the program that this file starts."
        )
    return arguments
