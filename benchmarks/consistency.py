"""Measure how far a translated site gives each of its commonest terms one Korean.

python -m benchmarks.consistency path/to/mkdocs.yml

It reads the site's catalog and cache, and asks no model. A use is a translated segment that has the
term. Renderings are found by statistics, so the table is there to be audited: `other` counts the
uses where none was recognised, which may be a rewording or a rare form.
"""

import argparse
from pathlib import Path

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.glossary.renderings import Renderings
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.translation.suggestions import SiteTerms


def commonest_terms(config: Path, count: int) -> dict[str, Renderings]:
    """Choose by the English of the translated pages, so that two runs measure the same terms."""
    with open_workspace(SiteChoice(config), needs_plugin=False) as workspace:
        memory = workspace.memory
        translated = {
            s.page
            for s in workspace.segments()
            if memory.lookup(s).state in ("machine", "reviewed")
        }
        pages = [page for page in workspace.text.segments if page in translated]
        site = SiteTerms(memory, workspace.segments(pages), Policy())
        terms = [c for c in site.candidates if not c.is_name and (c.usual or " " in c.english)]
        terms.sort(key=lambda candidate: (-candidate.own_uses, candidate.english))
        return {term.english: site.suggestion(term).renderings for term in terms[:count]}


def report(terms: dict[str, Renderings]) -> str:
    lines = ["| Term | Uses | Renderings | Other |", "| --- | --- | --- | --- |"]
    for english, found in terms.items():
        forms = ", ".join(f"{form} {count}" for form, count in found.counts.most_common())
        lines.append(f"| {english} | {found.total} | {forms} | {found.unknown} |")
    uses = sum(found.total for found in terms.values())
    recognised = sum(found.counts.total() for found in terms.values())
    agreeing = recognised - sum(found.dissent for found in terms.values())
    if not recognised:
        raise SystemExit("No term has a rendering. Translate the site first.")
    return "\n".join(lines) + (
        f"\n\n{agreeing:,} of {uses:,} uses of {len(terms)} terms have the commonest Korean: "
        f"{agreeing / uses:.1%} ({agreeing / recognised:.1%} leaving out `other`)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--terms", type=int, default=50)
    arguments = parser.parse_args()
    print(report(commonest_terms(arguments.config, arguments.terms)))


if __name__ == "__main__":
    main()
