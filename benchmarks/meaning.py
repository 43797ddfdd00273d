"""Measure the editor on drafts that are known to be right, or to have one error of meaning.

python -m benchmarks.meaning FOLDER [--pairs FILE]

The first run writes a site whose drafts are the pairs' Korean. Take `ko-translate translate`
through its batch files there, starting from requests.jsonl, and then run this again. It has the
editor's changes judged, through batch files too. The pairs are model-written and model-labelled.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

import yaml

from benchmarks.conversation import replies
from benchmarks.harness import measure
from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.markup.inline import english_of, to_markdown
from tests.support.model import LINE, Call, completion

JUDGE = """\
Each item is English (EN) with a Korean translation (KO). Find those whose Korean changes, loses \
or adds some meaning. A free but faithful rendering is right. For each that is wrong, write one \
line: `number: what it wrongly says`. If all are right, reply OK."""


def write_site(folder: Path, pairs: list[dict]) -> None:
    """Answer the writer's first requests with the pairs' Korean, so that the editor comes next."""
    plugin = {"ko-translate": {"provider": "openai", "model": "strong"}}
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(yaml.safe_dump({"site_name": "Pairs", "plugins": [plugin]}))
    (folder / "docs/index.md").write_text("\n\n".join(pair["en"] for pair in pairs), "utf-8")
    write = ("translate", "docs/index.md", "--write-requests", "requests.jsonl")
    measure(folder, "ko-translate", *write)

    drafts, responses = {bare(pair["en"]): pair["ko"] for pair in pairs}, []
    for request in map(json.loads, (folder / "requests.jsonl").read_bytes().splitlines()):
        call = Call(request["url"], {}, request["body"])
        reply = LINE.sub(lambda m: f"<p{m[2]}>{drafts[bare(m[3])]}</p>", call.segments)
        response = {"status_code": 200, "body": completion(call, reply)}
        responses.append(json.dumps({"custom_id": request["custom_id"], "response": response}))
    (folder / "drafts.jsonl").write_text("\n".join(responses), "utf-8")
    measure(folder, "ko-translate", *write, "--read-responses", "drafts.jsonl")


def bare(text: str) -> str:
    return re.sub(r"[`\\]", "", text)


def score(folder: Path, pairs: list[dict]) -> None:
    with open_workspace(SiteChoice(folder / "mkdocs.yml")) as workspace:
        segments, memory = workspace.segments(["index.md"]), workspace.memory
        if memory.jobs(segments):
            raise SystemExit("The batch files have more rounds to go.")
        published = {
            bare(english_of(s)): to_markdown(s, memory.lookup(s).korean or "") for s in segments
        }
        model = memory.settings.editor

    for pair in pairs:
        pair["published"] = published[bare(pair["en"])]
    changed = [p for p in pairs if p["published"] and bare(p["published"]) != bare(p["ko"])]
    items = (f"{n}. EN: {p['en']}\nKO: {p['published']}" for n, p in enumerate(changed, 1))
    judged = replies([Prompt(JUDGE, ["\n\n".join(items)])], model, folder / "judge", batch=True)
    if judged is None:
        return
    still_wrong = [changed[int(n) - 1] for n in re.findall(r"^(\d+):", judged[0], re.MULTILINE)]

    counts: Counter[str] = Counter()
    for pair in pairs:
        if not pair["published"]:
            outcome = "refused"
        elif pair not in changed:
            outcome = "published as it was"
        else:
            outcome = "changed, and wrong" if pair in still_wrong else "changed, and right"
        counts[f"{'wrong' if pair['wrong'] else 'right'} draft {outcome}"] += 1
        if outcome in ("refused", "changed, and wrong") or (pair["wrong"] and pair not in changed):
            print(f"{outcome}: {pair['en']} {pair['published']}")
    print(dict(sorted(counts.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--pairs", type=Path, default=Path(__file__).with_name("meaning-pairs.json")
    )
    args = parser.parse_args()
    step = score if args.folder.exists() else write_site
    step(args.folder, json.loads(args.pairs.read_bytes()))
