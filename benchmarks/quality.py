"""Compare this plugin with an expert's whole-page prompt to the same model, judged blind.

python -m benchmarks.quality site/mkdocs.yml WORK_FOLDER [--batch] [--judge NAME]

Run `ko-translate translate` on the site first, with any provider or through batch files. The
expert's prompt goes to the site's model with the site's glossary, and the judge is its editor.
With --rival, another translation of the same site, as a catalog, takes that prompt's place.
"""

import argparse
import json
import random
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sacrebleu import corpus_chrf

from benchmarks.conversation import replies
from benchmarks.harness import print_row
from mkdocs_ko_translate.commands.workspace import Workspace, open_workspace
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.markup.align import align
from mkdocs_ko_translate.markup.inline import from_markdown, to_markdown
from mkdocs_ko_translate.segment import Segment, rewrite
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.storage.catalog import Catalog, file_for

EXPERT = """\
You are a senior Korean technical writer who localises developer documentation and research \
notes. Translate this Markdown page into Korean that reads as if first written in Korean, to \
the standard of the Kubernetes, MDN and Toss Korean style guides. Use 합니다체, with 하세요 for \
instructions. Recast sentences freely, split long ones, drop pronouns, avoid translationese \
and needless passives, and end sentences with a period rather than a colon. Headings are \
noun phrases. Use the terms Korean developers and researchers really use, one for each \
concept; give the English in brackets at the first mention of a specialist term where that \
helps. Keep the whole meaning, and keep names, code, links and citations unchanged. Read \
your draft once more against the English and improve it before you reply. Reply with the \
translation only."""
JUDGE = """\
You judge two Korean translations, A and B, of each block of a page of technical documentation. \
Which system is A is drawn anew for each block. Ignore markup, and line breaks. For each block in \
which you prefer one, or find an error, write one line of JSON: \
{"block": 3, "prefer": "A", "errors": [{"in": "B", "major": false, "what": "a few words"}]}. \
"prefer" is "A", "B" or "neither": prefer one only if a Korean engineer would rather read it. \
An error is a mistranslation, an omission, an addition, a wrong term, bad grammar, or English that \
should have been translated. It is major if it would mislead or baffle the reader."""


class Block(NamedTuple):
    english: str
    ours: str
    rival: str


def wording(segment: Segment, text: str) -> str:
    """Give the words alone. Emphasis that failed to render is left out of the comparison."""

    def spell(tag: str) -> str:
        is_own = tag[1] == "x" and segment.text_of(tag)
        return f"`{segment.text_of(tag)}`" if is_own else ""

    return " ".join(
        rewrite(
            text, lambda prose: re.sub(r"[*]+|(?<![a-z])_|_(?![a-z])", "", prose), spell
        ).split()
    )


def from_markdown_page(workspace: Workspace, page: str, markdown: str) -> dict[Segment, str]:
    workspace.host.focus(page)
    korean = workspace.host.renderer().document(markdown, page)
    pairs = list(align(workspace.text.pages[page].body, korean))
    # Where one block has become several, the one that is paired would seem to omit the rest.
    paired = {theirs for _, theirs in pairs}
    pieces = {s for two in pairwise(korean.segments) if not paired.issuperset(two) for s in two}
    return {ours: wording(theirs, theirs.text) for ours, theirs in pairs if theirs not in pieces}


def with_expert_prompt(workspace: Workspace, pages: list[str], args) -> dict[Segment, str] | None:
    settings = workspace.project.settings
    prompts = []
    for page in pages:
        terms = {
            m.term for s in workspace.segments([page]) for m in settings.policy.read(s).mentions
        }
        glossary = sorted(
            f"{t.english} = {t.korean or 'keep in English'} {t.note}".strip() for t in terms
        )
        system = "\n".join(
            [
                EXPERT,
                *(["Glossary:", *glossary] if terms else []),
            ]
        )
        prompts.append(Prompt(system, [read_page(workspace.text.site.pages[page].path)[0]]))
    texts = replies(prompts, settings.models[0], args.folder / "expert", batch=args.batch)
    if texts is None:
        return None
    korean = (
        from_markdown_page(workspace, page, text) for page, text in zip(pages, texts, strict=True)
    )
    return {segment: text for page in korean for segment, text in page.items()}


def from_catalog(workspace: Workspace, folder: Path) -> dict[Segment, str]:
    """Take the entries as they stand, without our checks. One without Korean stays English."""
    files, korean = Catalog(folder).files, {}
    for segment in workspace.segments():
        entries = files.get(file_for(segment.page), ())
        entry = next((e for e in entries if e.english == to_markdown(segment, segment.text)), None)
        if entry:
            text = from_markdown(segment, entry.korean) if entry.korean else segment.text
            korean[segment] = wording(segment, text)
    return korean


def blocks_of(workspace: Workspace, page: str, rival: dict[Segment, str]) -> list[Block]:
    """The pieces of a sentence that runs through blocks are judged as one."""
    blocks = []
    segments = workspace.text.pages[page].body.segments
    published = workspace.memory.published(segments)
    for segment in segments:
        if segment in rival and workspace.memory.lookup(segment).state != "exempt":
            ours = wording(segment, published.get(segment, segment.text))
            block = Block(wording(segment, segment.text), ours, rival[segment])
            if segment.is_fragment and not segment.sense.startswith("*") and blocks:
                block = Block(
                    *map(" [code, image or formula] ".join, zip(blocks.pop(), block, strict=True))
                )
            blocks.append(block)
    return blocks


def judge(workspace: Workspace, pages: dict[str, list[Block]], args) -> dict[str, Counter] | None:
    sides, prompts = {}, []
    for page, blocks in pages.items():
        rng = random.Random(f"{args.judge} {page}")
        sides[page] = [
            dict(zip("AB", rng.sample(["ours", "rival"], 2), strict=True)) for _ in blocks
        ]
        shown = (
            f"{n}. EN: {block.english}"
            + "".join(f"\n{k}: {getattr(block, v)}" for k, v in side.items())
            for n, (block, side) in enumerate(zip(blocks, sides[page], strict=True), 1)
        )
        prompts.append(Prompt(JUDGE, ["\n\n".join(shown)]))
    model = workspace.project.settings.editor
    texts = replies(prompts, model, args.folder / args.judge, batch=args.batch)
    if texts is None:
        return None
    counts, labels = {page: Counter(blocks=len(blocks)) for page, blocks in pages.items()}, []
    for page, text in zip(pages, texts, strict=True):
        for verdict in map(json.loads, re.findall(r"^\{.*\}", text, re.MULTILINE)):
            side, block = sides[page][verdict["block"] - 1], pages[page][verdict["block"] - 1]
            errors = [error | {"in": side[error["in"]]} for error in verdict.get("errors", ())]
            labels.append(
                {
                    "page": page,
                    **block._asdict(),
                    "prefer": side.get(verdict["prefer"]),
                    "errors": errors,
                }
            )
            counts[page][f"{side.get(verdict['prefer'])} preferred"] += 1
            counts[page].update(f"{error['in']} errors" for error in errors)
            counts[page].update({f"{error['in']} major" for error in errors if error["major"]})
    (args.folder / f"{args.judge}-labels.json").write_text(
        json.dumps(labels, ensure_ascii=False, indent=1), "utf-8"
    )
    return counts


def print_chrf(
    workspace: Workspace, pages: list[str], rival: dict[Segment, str], folder: Path
) -> None:
    references = {}
    for page in (page for page in pages if (folder / page).is_file()):
        references |= from_markdown_page(workspace, page, read_page(folder / page)[0])
    segments = [
        s for s in references if s in rival and workspace.memory.lookup(s).state != "exempt"
    ]
    ours = [wording(s, workspace.memory.lookup(s).korean or s.text) for s in segments]
    for name, texts in (("ours", ours), ("rival", [rival[s] for s in segments])):
        score = corpus_chrf(texts, [[references[s] for s in segments]]).score
        print(f"chrF of {name} on {len(segments)} segments: {score:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("config", type=Path)
    parser.add_argument("folder", type=Path, help="where replies and the judge's labels are kept")
    parser.add_argument("--batch", action="store_true", help="use batch files, and send nothing")
    parser.add_argument("--reference", type=Path, help="a published translation, for chrF")
    parser.add_argument("--rival", type=Path, help="a catalog to compare with")
    parser.add_argument("--judge", default="judge", help="another name starts another judging")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with open_workspace(SiteChoice(args.config, None)) as workspace:
        pages = [name for name, page in workspace.text.pages.items() if page.body]
        rival = (
            from_catalog(workspace, args.rival)
            if args.rival
            else with_expert_prompt(workspace, pages, args)
        )
        if rival is None:
            return
        if workspace.memory.jobs(workspace.segments()):
            raise SystemExit("Run `ko-translate translate` first.")
        if args.reference:
            print_chrf(workspace, pages, rival, args.reference)
        counts = judge(workspace, {page: blocks_of(workspace, page, rival) for page in pages}, args)
    columns = [
        "blocks",
        *(
            f"{side} {what}"
            for what in ("preferred", "errors", "major")
            for side in ("ours", "rival")
        ),
    ]
    if counts:
        print_row("page", *columns)
        for page, row in (*counts.items(), ("all", sum(counts.values(), Counter()))):
            print_row(page, *(row[column] for column in columns))


if __name__ == "__main__":
    main()
