"""The child process of the embedded model. It reads a line of settings, and answers in lines."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_SECONDS_BETWEEN_REPORTS = 5
_is_downloading = threading.Event()


def download(source: dict[str, Any], say: Callable[[str], None]) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            _is_downloading.set()
            super().__init__(total=total, initial=initial, mininterval=_SECONDS_BETWEEN_REPORTS)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            say(f"Downloading the model: {self.n / 1e9:.1f} of {(self.total or 0) / 1e9:.1f} GB")

    stored = try_to_load_from_cache(**source)
    if isinstance(stored, str):
        return stored
    return str(hf_hub_download(**source, tqdm_class=Reporter))


def remove_partial_download(repository: str) -> None:
    """The hub names each partial file anew, so it would never resume or remove this one."""
    from huggingface_hub import constants

    blobs = Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}", "blobs")
    for path in blobs.glob("*.incomplete"):
        with suppress(OSError):
            path.unlink()


def load(path: str, settings: dict[str, Any]) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = path
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [settings["key"]]  # by default, any local program or web page could use it
    params.ui = False
    params.n_parallel = settings["slots"]
    params.n_ctx = settings["slots"] * settings["context_tokens"]
    params.cache_ram_mib = 512
    threads = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    threads = threads if threads <= 4 else threads // 2  # hyperthreads only slow it down
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    return xllamacpp.Server(params)


def exit_with_parent(source: Any) -> None:
    sys.stdin.read()
    if _is_downloading.is_set():
        remove_partial_download(source["repo_id"])
    os._exit(0)


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    watcher = threading.Thread(target=exit_with_parent, args=[settings["source"]])
    watcher.start()
    with os.fdopen(os.dup(1), "w") as answers:

        def say(progress: str) -> None:
            print(json.dumps({"progress": progress}), file=answers, flush=True)

        source = settings["source"]
        try:
            path = source if isinstance(source, str) else download(source, say)
        except Exception as error:  # noqa: BLE001 (the hub's errors come from its HTTP library too)
            message = (
                f"{source['filename']} could not be downloaded from {source['repo_id']} on "
                f"Hugging Face ({type(error).__name__}). Check the name and the connection, or "
                "fetch a GGUF file yourself and set `model` to its path."
            )
            print(json.dumps({"error": message}), file=answers)
            return
        say("Loading the model")
        log = os.open(settings["log"], os.O_WRONLY | os.O_CREAT)
        os.dup2(log, 1)
        os.dup2(log, 2)
        try:
            server = load(path, settings)
        except (ImportError, RuntimeError) as error:  # only the log names the cause
            lines = Path(settings["log"]).read_text(encoding="utf-8", errors="replace").splitlines()
            cause = next((line for line in lines if "error" in line or "failed" in line), error)
            message = (
                f"{path} cannot be loaded ({cause}). Download it again, or choose another `model`."
            )
            print(json.dumps({"error": message}), file=answers)
            return
        print(json.dumps({"url": server.listening_address}), file=answers)
    watcher.join()


if __name__ == "__main__":
    main()
