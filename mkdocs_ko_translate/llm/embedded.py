"""The embedded model: llama.cpp in a child process, which ends when this one does.

In the same process it would hang on Ctrl-C.
"""

from __future__ import annotations

import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.endpoint import Endpoint
from mkdocs_ko_translate.llm.presets import Model

_HUB_FILE = re.compile(
    r"(?P<repo_id>\w[\w.-]*/[\w.-]+)[/:](?P<filename>.+\.gguf)(?:@(?P<revision>\S+))?"
)


class EmbeddedServer:
    """Starts the child process when it is first needed, and keeps it until stopped."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._process: subprocess.Popen[str] | None = None
        self._endpoint: Endpoint | None = None

    def start(self, on_progress: Callable[[str], None] = lambda message: None) -> Endpoint:
        """Download and load the model, unless it is running already."""
        if self._endpoint and self._process and self._process.poll() is None:
            return self._endpoint
        self.stop()
        source = self._source()
        if not (find_spec("xllamacpp") and find_spec("huggingface_hub")):
            raise RunStoppedError(
                "The embedded model needs the `local` extra: in a clone of mkdocs-ko-translate run "
                '`pip install ".[local]"` (it adds xllamacpp and huggingface_hub), '
                "or choose another `provider`."
            )
        key = secrets.token_urlsafe()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            settings = {
                "source": source,
                "key": key,
                "slots": self._model.concurrency,
                "context_tokens": self._model.context_tokens,
                "log": str(Path(folder, "llama.log")),
            }
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("embedded_server.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                start_new_session=True,
                # Threads that spin while they wait are several times slower on a busy machine.
                env={"OMP_WAIT_POLICY": "passive", **os.environ},
            )
            assert process.stdin and process.stdout
            print(json.dumps(settings), file=process.stdin, flush=True)
            while "progress" in (answer := json.loads(process.stdout.readline() or "{}")):
                on_progress(answer["progress"])
        if "url" not in answer:
            self.stop()
            raise RunStoppedError(answer.get("error", "The embedded model ended while loading."))
        self._endpoint = Endpoint(f"{answer['url']}/v1", key)
        return self._endpoint

    def stop(self) -> None:
        process, self._process, self._endpoint = self._process, None, None
        if process and process.stdin:
            # The child ends by itself when its input does, and clears up a download first.
            with suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(2)
            process.kill()
            process.wait()

    def _source(self) -> str | dict[str, str | None]:
        name = self._model.name
        path = self._model.folder / Path(name).expanduser()
        if path.is_file():
            return str(path)
        if on_hub := _HUB_FILE.fullmatch(name):
            return on_hub.groupdict()
        raise RunStoppedError(
            f"The model file {path} does not exist. Set `model` to a GGUF file, "
            "or to `owner/repository/file.gguf` on Hugging Face."
        )
