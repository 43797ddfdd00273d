"""What the cost and speed benchmarks share: scratch sites, timing, and a paced model."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import yaml

from tests.support.model import Model
from tests.support.site import CASES

PROGRAMS = Path(sys.executable).parent
# An installed package has its bytecode, so no run but the first should pay for compiling it.
ENVIRONMENT = {
    **{k: v for k, v in os.environ.items() if k not in ("CI", "PYTHONDONTWRITEBYTECODE")},
    "PYTHONPYCACHEPREFIX": str(Path(__file__).parents[1] / ".cache" / "bytecode"),
    "NO_MKDOCS_2_WARNING": "1",
}
I18N = {
    "i18n": {
        "languages": [
            {"locale": "en", "name": "English", "default": True},
            {"locale": "ko", "name": "한국어"},
        ]
    }
}


def ours(model: Model, **options) -> dict:
    return {
        "ko-translate": {
            "provider": "openai",
            "model": "loopback",
            "base_url": model.url,
            **options,
        }
    }


def make_site(root: Path, docs: Path | None, **plugins_by_config: list) -> Path:
    """Copy `docs` into a Material site with the usual extensions, with one config for each name."""
    root.mkdir(parents=True, exist_ok=True)
    if docs:
        shutil.copytree(docs, root / "docs", copy_function=shutil.copyfile)
    base = (CASES / "mkdocs.yml").read_text(encoding="utf-8").replace(": warn", ": ignore")
    base = base.replace("check_paths: true", "check_paths: false").replace(
        "https://example.com/project/", "https://example.com/"
    )
    base = base.replace("!relative $config_dir/", "")  # which Zensical cannot read
    for name, plugins in plugins_by_config.items():
        text = yaml.safe_dump({"plugins": ["search", *plugins]}, allow_unicode=True)
        (root / f"{name}.yml").write_text(base + text, encoding="utf-8")
    return root


def change_a_page(root: Path) -> Path:
    """Add a code block to the median page, which leaves nothing to translate. Give the page."""
    pages = sorted((root / "docs").rglob("*.md"), key=lambda p: (p.stat().st_size, p.name))
    page = pages[len(pages) // 2]
    with page.open("a", encoding="utf-8") as file:
        file.write(f"\n\n```\n{time.time_ns()}\n```\n")
    return page.relative_to(root)


def measure(
    root: Path, program: str, *arguments: object, **variables: str
) -> tuple[float, float, float]:
    """Run a command. Give its wall seconds, its CPU seconds and its peak megabytes."""
    started = time.monotonic()
    with (root / "log.txt").open("w") as log:
        command = [PROGRAMS / program, *map(str, arguments)]
        env = ENVIRONMENT | variables
        process = subprocess.Popen(command, cwd=root, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed:\n{(root / 'log.txt').read_text()[-2000:]}")
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
