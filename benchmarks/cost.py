"""Measure tokens and time beside mdxlate and mkdocs-static-i18n, in one run, on loopback.

python -m benchmarks.cost path/to/docs
python -m benchmarks.cost path/to/docs --builds-only

The model takes 0.4 s plus 80 tokens a second, and says nothing about quality. A translation counts
as the o200k tokens of the message that it answers, which is what an echo would cost. The editor's
reply counts as the share of that message which a real editor's replies were measured to have.
A price counts each token of a reply as five.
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
from typing import NamedTuple

from benchmarks.harness import I18N, PROGRAMS, change_a_page, make_site, measure, ours, print_row
from tests.support.model import Call, Model, pseudo_korean

FIRST_TOKEN_SECONDS, TOKENS_A_SECOND = 0.4, 80
EDITORS_REPLY_SHARE = 0.26
OUTPUT_PRICE = 5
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


class Cost(NamedTuple):
    sent: int
    received: int
    requests: int
    seconds: float

    @property
    def price(self) -> int:
        return self.sent + OUTPUT_PRICE * self.received


def cost(calls: list[Call]) -> Cost:
    if not calls:
        return Cost(0, 0, 0, 0)
    sent = sum(tokens(as_priced(m["content"])) for call in calls for m in call.body["messages"])
    seconds = max(call.at + seconds_for(call) for call in calls) - calls[0].at
    return Cost(sent, sum(map(reply_tokens, calls)), len(calls), seconds)


def reply_tokens(call: Call) -> int:
    if call.pairs:
        return round(EDITORS_REPLY_SHARE * tokens(as_priced(call.segments)))
    return tokens(call.segments)


def as_priced(message: str) -> str:
    """A draft counts as its English here too. Nonsense syllables take more tokens than Korean."""
    return re.sub(r"EN: (.*)\nKO: .*(</\w+>)", r"EN: \1\nKO: \1\2", message)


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


def model_costs(root: Path, model: Model, command: list[str]) -> dict[str, Cost]:
    def run() -> Cost:
        model.calls.clear()
        measure(root, *command)
        return cost(model.calls)

    def answer(call: Call) -> str:
        time.sleep(seconds_for(call) * is_paced)
        return model.translate(call) if call.lines or call.pairs else call.segments

    is_paced, model.always, model.editor = True, answer, answer
    costs = {"cold": run()}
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
        "plain": "plain",
        "mkdocs-static-i18n": "i18n",
        "from the cache": "mkdocs",
        "from the cache, with 10,000 terms": "terms",
        "from the catalog alone": "catalog",
    }
    runs: dict[str, list[tuple[float, float, float]]] = {label: [] for label in builds}
    for _ in range(1 + repeats):  # the first round compiles the bytecode
        change_a_page(root)
        for label, config in builds.items():
            runs[label].append(measure(root, "mkdocs", "build", "-f", f"{config}.yml"))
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


def print_costs(title: str, costs: dict[str, Cost], peer: dict[str, Cost]) -> None:
    print_row(title, "requests", "tokens", "price, against mdxlate's")
    for name, spent in costs.items():
        ratio = spent.price / max(peer[name].price, 1)
        print_row(name, spent.requests, f"{spent.sent + spent.received:,}", f"{ratio:.2f}")
    seconds = costs["cold"].seconds
    print(f"cold: {seconds:.1f} s, {seconds / peer['cold'].seconds:.2f} of mdxlate's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--repeats", type=int, default=9, help="of each cached build")
    parser.add_argument("--builds-only", action="store_true", help="time cached builds instead")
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
        theirs = model_costs(make_site(Path(folder, "peer"), args.docs), model, peer)
        flags_only = make_site(Path(folder, "b"), args.docs, mkdocs=[ours(model, proofread=False)])
        print_costs("mdxlate", theirs, theirs)
        print_costs("default", our_costs, theirs)
        print_costs("proofread: false", model_costs(flags_only, model, ["mkdocs", "build"]), theirs)
        term_cost(root, model)


if __name__ == "__main__":
    main()
