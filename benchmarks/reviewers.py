"""Count how often new Korean has the wording that reviewers gave some terms on other pages.

python -m benchmarks.reviewers site/mkdocs.yml --term request=리퀘스트 [--term …] NEW_PAGE …

Correct some entries of a translated site, add pages, run `ko-translate translate`, and then this.
It lists each use that lacks the wording, since the English may have another sense there.
"""

import argparse
from pathlib import Path

from benchmarks.harness import print_row
from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.glossary.matching import pattern_for
from mkdocs_ko_translate.hosts.choice import SiteChoice


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("pages", nargs="+", help="under the docs folder")
    parser.add_argument("--term", action="append", required=True, metavar="ENGLISH=KOREAN")
    args = parser.parse_args()
    with open_workspace(SiteChoice(args.config)) as workspace:
        results = {s: workspace.memory.lookup(s) for s in workspace.segments(args.pages)}
    new = {s.words: r.korean or "" for s, r in results.items() if r.state != "exempt"}

    rows = []
    for english, wording in (term.split("=") for term in args.term):
        uses = {text: korean for text, korean in new.items() if pattern_for(english).search(text)}
        missed = {text: korean for text, korean in uses.items() if wording not in korean}
        for text, korean in missed.items():
            print(f"{english}: {text}\n  {korean}")
        rows.append((english, len(uses), len(uses) - len(missed)))
    print_row("term", "uses", "with the reviewers' wording")
    for row in rows:
        print_row(*row)
    print_row("all", sum(row[1] for row in rows), sum(row[2] for row in rows))


if __name__ == "__main__":
    main()
