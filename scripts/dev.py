"""Set up .venv from the lock file and run a task. Only Python and pip are needed.

python scripts/dev.py demo        serve the example in Korean
python scripts/dev.py test        run the tests; further arguments go to pytest
python scripts/dev.py lint        ruff, mypy and the import layers
python scripts/dev.py oldest      the content tests on the oldest Markdown libraries allowed
python scripts/dev.py newest      Zensical's tests on its newest release; the lock has the oldest
python scripts/dev.py lock        update requirements.lock
python scripts/dev.py bench NAME  run benchmarks/NAME.py
python scripts/dev.py real-model  make a GGUF file of SmolLM3-3B in .cache/models
"""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
LOCK = "requirements.lock"
OLDEST = ["--with", "pymdown-extensions==11.0.1", "--with", "markdown==3.8.1"]
OLDEST += ["--with", "markdown-it-py==3.0.0"]
# Pinned, so that a new release is tried on purpose and breaks nobody's run.
NEWEST = ["zensical==0.1.9", "zensical-ui==0.0.48"]
WORKERS = str((os.cpu_count() or 1) + 2)  # many tests wait for a server or a browser


def run(program: str, *arguments: str) -> None:
    environment = os.environ | {"NO_MKDOCS_2_WARNING": "1", "VIRTUAL_ENV": str(PROGRAMS.parent)}
    # Tests start hundreds of processes, each of which would compile all that it imports.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    status = subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT, env=environment)
    if status:
        sys.exit(status)


def install_uv() -> None:
    if not any(PROGRAMS.glob("uv*")):
        venv.create(PROGRAMS.parent, with_pip=True, symlinks=os.name != "nt")
        run("python", "-m", "pip", "install", "--quiet", "uv")


def install(*groups: str) -> None:
    install_uv()
    chosen = [f"--group={group}" for group in groups]
    run("uv", "pip", "install", "--quiet", "-c", LOCK, "-e", ".[local]", *chosen)


def main(task: str = "", *arguments: str) -> None:
    if task == "demo":
        install("example")
        print("The Korean site will be at http://127.0.0.1:8000/ko/", flush=True)
        run("mkdocs", "serve", "--livereload", "-f", "examples/quickstart/mkdocs.yml", *arguments)
    elif task == "test":
        install("dev")
        run("pytest", "-n", WORKERS, *arguments)
    elif task == "lint":
        install("dev")
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports")
    elif task == "oldest":
        install("dev")
        tests = ["tests/test_content.py", "tests/test_properties.py", "tests/test_catalog.py"]
        run("uv", "run", "--no-project", *OLDEST, "python", "-m", "pytest", "-q", *tests)
    elif task == "newest":
        install("dev")
        folder = str(PROGRAMS.parent / "newest")
        run("uv", "pip", "install", "--quiet", "--no-deps", "--target", folder, *NEWEST)
        os.environ["PYTHONPATH"] = folder  # which the commands that tests start get too
        run("pytest", "-q", "-n", WORKERS, "-k", "zensical and not layout", *arguments)
    elif task == "lock":
        install_uv()
        wanted = ["pyproject.toml", "--extra=local", "--group=dev", "--group=bench"]
        style = ["--universal", "--python-version=3.11", "--no-header", "--no-annotate"]
        run("uv", "pip", "compile", "--quiet", *wanted, *style, "-o", LOCK)
    elif task == "bench" and arguments:
        install("bench")
        run("python", "-m", f"benchmarks.{arguments[0]}", *arguments[1:])
    elif task == "real-model":
        install("dev")
        model = ".cache/models/SmolLM3-3B-Q4_0.gguf"
        run("python", "-m", "scripts.make_gguf", "HuggingFaceTB/SmolLM3-3B", model, "--type=Q4_0")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything checks the version)
        sys.exit("Python 3.11 or later is needed.")
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
