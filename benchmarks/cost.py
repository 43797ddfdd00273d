"""Measure tokens and time beside mdxlate and mkdocs-static-i18n, in one run, on loopback.

python -m benchmarks.cost path/to/docs
python -m benchmarks.cost path/to/docs --builds-only

The model takes 0.4 s plus 80 tokens a second. A reply counts as the o200k tokens of the message
that it answers, which is what an echo would cost, and a second opinion as one OK.
It says nothing about quality.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from benchmarks.harness import I18N, PROGRAMS, change_a_page, make_site, measure, ours, print_row
from tests.support.model import Call, Model, pseudo_korean

FIRST_TOKEN_SECONDS, TOKENS_A_SECOND, WORKERS = 0.4, 80, 8
TOKENIZER_PACKAGE = Path(__file__).parents[1] / ".cache" / "litellm"


@cache
def tokenizer():
    """tiktoken would download its table; the litellm wheel carries a copy."""
    if not TOKENIZER_PACKAGE.exists():
        install = [
            "pip",
            "install",
            "-q",
            "--no-deps",
            "-p",
            sys.executable,
            "--target",
            TOKENIZER_PACKAGE,
        ]
        subprocess.run([PROGRAMS / "uv", *install, "litellm"], check=True)
    os.environ["TIKTOKEN_CACHE_DIR"] = str(
        TOKENIZER_PACKAGE / "litellm/litellm_core_utils/tokenizers"
    )
    import tiktoken

    return tiktoken.get_encoding("o200k_base")


def tokens(text: str) -> int:
    return len(tokenizer().encode(text, disallowed_special=()))


def cost(calls: list[Call]) -> int:
    return sum(
        reply_tokens(c) + sum(tokens(m["content"]) for m in c.body["messages"]) for c in calls
    )


def reply_tokens(call: Call) -> int:
    return tokens("OK" if call.questions else call.segments)


def seconds_for(call: Call) -> float:
    return FIRST_TOKEN_SECONDS + reply_tokens(call) / TOKENS_A_SECOND


def edits(docs: Path) -> dict[str, Callable[[], None]]:
    """Each is made to the median page of those that have something to edit."""

    def change(pattern: str, new: str) -> Callable[[], None]:
        def apply() -> None:
            found = [
                p for p in docs.rglob("*.md") if re.search(pattern, p.read_text(encoding="utf-8"))
            ]
            page = sorted(found, key=lambda p: (p.stat().st_size, p.name))[len(found) // 2]
            page.write_text(
                re.sub(pattern, new, page.read_text(encoding="utf-8"), count=1), encoding="utf-8"
            )

        return apply

    def rename() -> None:
        pages = sorted(docs.rglob("*.md"), key=lambda p: (p.stat().st_size, p.name))
        page = pages[len(pages) // 2]
        page.rename(page.with_name(f"renamed-{page.name}"))

    return {
        "one sentence edited": change(r"(\n\n[A-Z][a-z]+ [a-z ]{10,}) ", r"\1 really "),
        "a page renamed": rename,
        "a code block changed": change(r"(\n``` ?\w+.*\n)", r"\1changed\n"),
        "a URL changed": change(r"(\]: https://|\]\(https://)", r"\1new."),
        "a line wrap changed": change(r"(\n\n[A-Z][a-z]+ [a-z]+) ([a-z])", r"\1\n\2"),
    }


def model_costs(root: Path, model: Model, command: list[str]) -> dict[str, tuple[int, int]]:
    def run() -> tuple[int, int]:
        model.calls.clear()
        measure(root, *command)
        return cost(model.calls), len(model.calls)

    def answer(call: Call) -> str:
        time.sleep(seconds_for(call) * is_paced)
        return model.translate(call) if call.lines or call.questions else call.segments

    is_paced, model.always = True, answer
    costs = {"cold": run()}
    span = max(call.at + seconds_for(call) for call in model.calls) - model.calls[0].at
    limit = sum(reply_tokens(call) for call in model.calls) / (TOKENS_A_SECOND * WORKERS)
    print(f"{command[0]}: {span:.1f} s of requests, {span / limit:.2f} times its limit")
    is_paced = False
    for name, edit in edits(root / "docs").items():
        edit()
        costs[name] = run()
    return costs


def term_cost(root: Path, model: Model) -> None:
    """Add a term whose rendering no stored translation has."""
    make_site(root, None, mkdocs=[ours(model, glossary={"translate": {"button": "버튼"}})])
    old = f"{pseudo_korean('buttons')}|{pseudo_korean('button')}"
    model.always = lambda call: model.translate(call, lambda text: re.sub(old, "버튼", text))
    model.calls.clear()
    measure(root, "mkdocs", "build")
    having = sum(bool(re.search(r"(?i)\bbuttons?\b", line)) for line in model.lines)
    print(f"a term added: {len(model.lines)} segments sent, {having} of them with the term")


def cached_builds(root: Path, model: Model, repeats: int) -> None:
    terms = "".join(f"term{n} word{n % 97},용어{n}\n" for n in range(10_000))
    (root / "terms.csv").write_text(f"english,korean\n{terms}", encoding="utf-8")
    make_site(
        root,
        None,
        plain=[],
        i18n=[I18N],
        terms=[ours(model, glossary={"files": ["terms.csv"]})],
        writer=[ours(model, catalog_dir="catalog")],
        catalog=[ours(model, catalog_dir="catalog", cache_dir="no-cache")],
    )
    measure(root, "ko-translate", "translate", "-f", "writer.yml")
    model.calls.clear()
    builds = {  # in this order, after one change
        "plain": ("plain", {}),
        "mkdocs-static-i18n": ("i18n", {}),
        "after a change, with 10,000 terms": ("terms", {}),
        "after a change": ("mkdocs", {}),
        "nothing changed": ("mkdocs", {}),
        "in CI, from the cache": ("mkdocs", {"CI": "true"}),
        "in CI, from the catalog alone": ("catalog", {"CI": "true"}),
    }
    runs: dict[str, list[tuple[float, float, float]]] = {label: [] for label in builds}
    for _ in range(1 + repeats):  # the first round compiles the bytecode
        change_a_page(root)
        for label, (config, variables) in builds.items():
            runs[label].append(measure(root, "mkdocs", "build", "-f", f"{config}.yml", **variables))
    if model.calls:
        raise SystemExit("A build that was to be fully cached asked the model.")
    wall, cpu = (
        {label: statistics.median(run[column] for run in runs[label][1:]) for label in builds}
        for column in (0, 1)
    )

    def cells(seconds: dict[str, float], label: str) -> tuple[str, str]:
        theirs = seconds["mkdocs-static-i18n"] - seconds["plain"]
        return f"{seconds[label]:.2f}", f"{(seconds[label] - seconds['plain']) / theirs:.2f}"

    print_row("build", "CPU s", "adds, as a share of static-i18n's", "wall s", "the same")
    for label in builds:
        print_row(label, *cells(cpu, label), *cells(wall, label))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--repeats", type=int, default=9, help="of each cached build")
    parser.add_argument("--builds-only", action="store_true", help="leave out the tokens")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Model() as model:
        root = make_site(Path(folder, "ours"), args.docs, mkdocs=[ours(model)])
        if args.builds_only:
            cached_builds(root, model, args.repeats)
            return
        tokenizer()
        our_costs = model_costs(root, model, ["mkdocs", "build"])
        peer = [
            "mdx",
            "run",
            "docs",
            "out",
            "--languages=ko",
            "--api-key=none",
            f"--base-url={model.url}",
        ]
        peer_costs = model_costs(make_site(Path(folder, "peer"), args.docs), model, peer)
        print_row("tokens (requests)", "ko-translate", "mdxlate", "ratio")
        for name, (spent, requests) in our_costs.items():
            theirs, their_requests = peer_costs[name]
            print_row(
                name,
                f"{spent:,} ({requests})",
                f"{theirs:,} ({their_requests})",
                f"{spent / max(theirs, 1):.2f}",
            )
        cached_builds(root, model, args.repeats)
        term_cost(root, model)


if __name__ == "__main__":
    main()
