"""Count violations and forced terms on 100 sentences, half of which use a term in another sense.

python -m benchmarks.senses FOLDER [OPTION=VALUE ...]

The first run writes a site. Run `ko-translate translate` there, and then this again.
"""

import sys
from collections import Counter
from pathlib import Path

import yaml

from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.hosts.choice import SiteChoice

TERMS = yaml.safe_load(Path(__file__).with_name("term-senses.yml").read_bytes())
SENTENCES = {
    text: (name, sense)
    for name, term in TERMS.items()
    for sense in ("in", "other")
    for text in term[sense]
}


def write_site(folder: Path, options: dict[str, str]) -> None:
    entries = {name: term["entry"] for name, term in TERMS.items()}
    glossary = {
        "keep": [{name: entry} for name, entry in entries.items() if "ko" not in entry],
        "translate": {name: entry for name, entry in entries.items() if "ko" in entry},
    }
    config = {
        "site_name": "Senses",
        "plugins": [{"ko-translate": options | {"glossary": glossary}}],
    }
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config, allow_unicode=True), encoding="utf-8")
    # In an order that does not give the labels away.
    page = "\n\n".join(sorted(SENTENCES, key=lambda text: text[::-1]))
    (folder / "docs/index.md").write_text(page, encoding="utf-8")


def score(folder: Path) -> None:
    counts: Counter[str] = Counter()
    with open_workspace(SiteChoice(folder / "mkdocs.yml")) as workspace:
        for segment in (s for s in workspace.segments() if s.text in SENTENCES):
            name, sense = SENTENCES[segment.text]
            korean = workspace.memory.lookup(segment).korean
            if not korean:
                outcome = f"left in English ({sense})"
            elif (TERMS[name]["entry"].get("ko", name) in korean) == (sense == "in"):
                outcome = "right"
            else:
                outcome = "violation" if sense == "in" else "forced term"
            counts[outcome] += 1
            if outcome != "right":
                print(f"{outcome}: {segment.text} {korean or ''}")
    print(dict(counts))


if __name__ == "__main__":
    if (site := Path(sys.argv[1])).exists():
        score(site)
    else:
        write_site(site, dict(option.split("=", 1) for option in sys.argv[2:]))
