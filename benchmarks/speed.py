"""Time every interface on a small site, a real one, and generated ones, with an instant model.

python -m benchmarks.speed commands path/to/docs
python -m benchmarks.speed serve path/to/docs --host zensical
python -m benchmarks.speed extremes
"""

import argparse
import random
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.harness import (
    ENVIRONMENT,
    PROGRAMS,
    change_a_page,
    make_site,
    measure,
    ours,
    print_row,
)
from tests.support.model import Model, pseudo_korean

WORDS = "server client request folder option value theme plugin reader change build token".split()
SERVERS = {  # without the plugin, and with it
    "mkdocs": ("mkdocs serve --livereload", "mkdocs serve --livereload"),
    "zensical": ("zensical serve", "ko-translate serve --host=zensical"),
}
BUILDS = {
    "mkdocs": ("mkdocs build", "mkdocs build"),
    "zensical": ("zensical build --clean", "ko-translate build --host=zensical"),
}
ALL_CODE = {"comments": True, "docstrings": True, "diagrams": True}


def command_lines(host: str) -> dict[str, str]:
    """Give each command by its label, in the order that they run."""
    plain, build = BUILDS[host]
    own = {
        "`status`": "status",
        "`translate`": "translate",
        "`check`": "check",
        "`check PAGE`, after a change": "check PAGE",
        "`review`": "review",
        "`export`": "export out",
        "`import`": "import --source=docs --target=out/docs",
        "`glossary suggest`": "glossary suggest --no-model",
        "`init`": "init --yes --provider=openai -f plain.yml",
    }
    return {
        "build, without the plugin": f"{plain} -f plain.yml",
        "build, cold": build,
        "build, after a change": build,
        "build with `code`, cold": f"{build} -f code.yml",
        "build with `code`, after a change": f"{build} -f code.yml",
        **{label: f"ko-translate {words} --host={host}" for label, words in own.items()},
    }


def sentence(rng: random.Random) -> str:
    words = rng.choices(WORDS, k=rng.randint(6, 14))
    words[2] = rng.choice(["`{}`", "**{}**", "[{}](https://example.com)", "{}"]).format(words[2])
    return " ".join(words).capitalize() + "."


def generate(docs: Path, pages: int) -> None:
    rng = random.Random(pages)
    for number in range(pages):
        sections = (
            f"## {sentence(rng)[:-1]}\n\n{sentence(rng)} {sentence(rng)}\n\n- {sentence(rng)}"
            for _ in range(5)
        )
        comment = " ".join(rng.choices(WORDS, k=6))
        path = docs / f"part{number // 25}" / f"page{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"# Page {number}\n\n"
            + "\n\n".join(sections)
            + f"\n\n```python\nx = 1  # {comment}\n```\n"
        )


def run_command(root: Path, label: str, line: str) -> tuple[float, float, float]:
    page = change_a_page(root) if label.endswith("after a change") else None
    return measure(root, *(str(page) if word == "PAGE" else word for word in line.split()))


def commands(folder: Path, model: Model, docs: Path, host: str) -> None:
    code = ours(model, code=ALL_CODE, cache_dir="code-cache")
    configs = {"plain": [], "mkdocs": [ours(model)], "code": [code]}
    roots = {
        name: make_site(folder / name, docs if name == "given" else None, **configs)
        for name in ("5", "given", "100", "1000")
    }
    for name, root in roots.items():
        if name != "given":
            generate(root / "docs", int(name))
            for config in root.glob("*.yml"):  # or the theme's own navigation grows with the square
                config.write_text(
                    config.read_text().replace(
                        "font: false", "font: false\n  features: [navigation.prune]"
                    )
                )
    warm_up = shutil.copytree(roots["5"], folder / "warm-up")  # to compile the bytecode
    lines = command_lines(host)
    for label, line in lines.items():
        run_command(warm_up, label, line)
    measure(roots["given"], "mkdocs", "build", "-f", "plain.yml")  # and that of its lexers
    print_row("seconds (peak MB)", *roots)
    for label, line in lines.items():
        results = [run_command(root, label, line) for root in roots.values()]
        print_row(label, *(f"{wall:.1f} ({memory:.0f})" for wall, _, memory in results))


def extremes(folder: Path, model: Model) -> None:
    rng = random.Random(0)
    pages = {
        "a page of 5 MB": lambda n: "\n\n".join(sentence(rng) for _ in range(6250 * n)),
        "a paragraph of 20,000 characters": lambda n: " ".join(
            sentence(rng) for _ in range(25 * n)
        ),
        "a table of 5,000 rows": lambda n: (
            "|a|b|\n|-|-|\n" + "".join(f"|{k}|{sentence(rng)}|\n" for k in range(500 * n))
        ),
        "3,000 unclosed `*`, `[` and `$`": lambda n: "\n\n".join(
            f"Word {mark}a. " * 300 * n for mark in "*[$"
        ),
    }
    print_row("CPU seconds: plain, added cold, added after a change", "a tenth", "full size")
    for number, (label, make) in enumerate(pages.items()):
        cells = []
        for scale in (1, 10):
            root = make_site(folder / f"{number}-{scale}", None, plain=[], mkdocs=[ours(model)])
            (root / "docs").mkdir()
            (root / "docs/index.md").write_text(make(scale))
            plain, cold = (
                measure(root, "mkdocs", "build", "-f", f"{n}.yml")[1] for n in ("plain", "mkdocs")
            )
            change_a_page(root)
            cached = measure(root, "mkdocs", "build")[1]
            cells.append(f"{plain:.1f}, {cold - plain:.1f}, {cached - plain:.1f}")
        print_row(label, *cells)


def seconds_until(url: str, text: str) -> float:
    started = time.monotonic()
    with httpx.Client(trust_env=False, timeout=120) as client:
        while True:
            try:
                if text in client.get(url).text:
                    return time.monotonic() - started
            except httpx.ConnectError:
                pass
            time.sleep(0.03)


def serve_times(
    root: Path, line: str, config: str, saves: int
) -> tuple[float, list[float], list[float]]:
    """Give the seconds to the first page, and from each save to the English and to the Korean."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    page, english, korean = root / "docs/edited.md", [], []
    page.write_text("# Edited\n")
    program, *arguments = line.split()
    command = [PROGRAMS / program, *arguments, "-f", config, "-a", address]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=root, env=ENVIRONMENT, **quiet) as server:
        try:
            start = seconds_until(f"http://{address}/edited/", "Edited")
            for _ in range(saves):
                time.sleep(
                    2 + random.random()
                )  # so that saves fall anywhere in the watcher's cycle
                text = " ".join(random.choices(WORDS, k=8))
                page.write_text(f"# Edited\n\n{text}\n")
                english.append(seconds_until(f"http://{address}/edited/", text))
                if config != "plain.yml":
                    korean.append(
                        english[-1]
                        + seconds_until(f"http://{address}/ko/edited/", pseudo_korean(text))
                    )
        finally:
            server.terminate()
    return start, english, korean


def serve(folder: Path, model: Model, docs: Path, host: str) -> None:
    plain, bilingual = SERVERS[host]
    root = make_site(
        folder / "site", docs, plain=[], mkdocs=[ours(model)], cold=[ours(model, cache_dir="cold")]
    )
    measure(root, *BUILDS[host][0].split(), "-f", "plain.yml")  # to compile the bytecode
    plain_start, plain_saves, _ = serve_times(root, plain, "plain.yml", 7)
    model.delay = 600
    cold_start = serve_times(root, bilingual, "cold.yml", 0)[0]
    model.delay = 0.5
    measure(root, *BUILDS[host][1].split())
    start, saves, korean = serve_times(root, bilingual, "mkdocs.yml", 7)
    plain_save, save = statistics.median(plain_saves), statistics.median(saves)
    print_row("seconds", "plain", "with the plugin", "ratio")
    for label, base, value in (
        ("first page, cold, with a model that never answers", plain_start, cold_start),
        ("first page, cached", plain_start, start),
        ("save to English", plain_save, save),
        ("save to Korean, with a model that takes 0.5 s", plain_save, statistics.median(korean)),
    ):
        print_row(label, f"{base:.2f}", f"{value:.2f}", f"{value / base:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["commands", "serve", "extremes"])
    parser.add_argument("docs", type=Path, nargs="?", default=Path("docs"))
    parser.add_argument("--host", choices=list(BUILDS), default="mkdocs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Model() as model:
        if args.part == "extremes":
            extremes(Path(folder), model)
        else:
            part = {"commands": commands, "serve": serve}[args.part]
            part(Path(folder), model, args.docs, args.host)


if __name__ == "__main__":
    main()
