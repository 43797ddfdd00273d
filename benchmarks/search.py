"""How well Korean search finds the right page, in each theme's own search box in Chromium.

    python -m benchmarks.search --source docs/en --target docs/ko

The queries are made by rule from the published Korean, and none of the plugin's code takes part in
that. A phrase's right page is the one that alone has it in a heading and uses it most, or the only
one that has it at all.
"""

import argparse
import gzip
import random
import re
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml
from bs4 import BeautifulSoup
from mkdocs.utils.meta import get_data
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright

from benchmarks.harness import measure, print_row
from tests.support.browser import SearchBox, chromium_path, hosted

THEMES = ("material", "mkdocs", "readthedocs", "zensical")
QUERIES_OF_A_KIND = 20
# Each after a consonant and after a vowel.
PARTICLES = [
    pair.split("/")
    for pair in "이란/란 을/를 이/가 에서는/에서는 과/와 은/는 이라는/라는 에도/에도 의/의".split()
]
VERB_ENDINGS = ["하기", "하는", "하려면", "할", "했을", "하나요"]


@dataclass
class Page:
    url: str
    headings: list[str]
    text: str
    english_title: str
    english_words: set[str]


def build(root: Path, source: Path, target: Path, theme: str) -> Path:
    """Build the pages that both folders have, with the Korean ones as manual pages."""
    for korean in target.rglob("*.md"):
        if (english := source / (name := korean.relative_to(target))).is_file():
            for path, copy in ((english, root / "docs" / name), (korean, root / "docs/ko" / name)):
                copy.parent.mkdir(parents=True, exist_ok=True)
                # Without front matter, which often keeps translations out of a shared index.
                copy.write_text(get_data(path.read_text(encoding="utf-8"))[0], encoding="utf-8")
    if not (home := root / "docs/index.md").exists():
        home.touch()
    config = {
        "site_name": "Search",
        "site_dir": theme,
        "theme": {"name": theme, "font": False, "highlightjs": False},
        "markdown_extensions": ["admonition", "attr_list", "md_in_html", "pymdownx.superfences"],
        "plugins": ["search", {"ko-translate": {"provider": "none"}}],
    }
    (root / "mkdocs.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    measure(root, "ko-translate", "build")
    return root / theme


def read_pages(site: Path) -> Iterator[Page]:
    def content(path: Path):
        soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        return soup.find("article") or soup.find(role="main")

    for path in sorted((site / "ko").rglob("index.html")):
        name = path.relative_to(site / "ko")
        korean, english = content(path), content(site / name)
        if korean and korean.h1 and english.h1:
            yield Page(
                name.as_posix().removesuffix("index.html"),
                [heading.text.strip() for heading in korean.select("h1, h2, h3, h4")],
                korean.text,
                english.h1.text.strip(),
                set(re.findall("[a-z]+", english.get_text(" ").lower())),
            )


def with_particle(noun: str, particle: list[str]) -> str:
    return noun + particle[(ord(noun[-1]) - ord("가")) % 28 == 0]


def on_the_way(word: str) -> list[str]:
    """List what a keyboard shows between a word's last syllable but one and the whole word."""
    before, last = (ord(syllable) - ord("가") for syllable in word[-2:])
    initial = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"[last // 588]
    as_final = "-ㄱㄲ-ㄴ--ㄷㄹ-------ㅁㅂ-ㅅㅆㅇㅈㅊㅋㅌㅍㅎ".find(initial)
    joins = before % 28 == 0 and as_final > 0
    states = [word[:-2] + chr(ord(word[-2]) + as_final) if joins else word[:-1] + initial]
    return [*states, word[:-1] + chr(ord(word[-1]) - last % 28)] if last % 28 else states


class Corpus:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self._text = "\n".join(page.text for page in pages)
        self._joined = [
            ("".join(p.text.split()), "|".join(p.headings).replace(" ", "")) for p in pages
        ]
        self.nouns = set(re.findall(r"(?<![가-힣])([가-힣]+)[을를](?![가-힣])", self._text))
        self.verbs = set(re.findall(r"(?<![가-힣])([가-힣]{2,})합니다", self._text))

    def home_of(self, phrase: str) -> Page | None:
        phrase = phrase.replace(" ", "")
        counts = [text.count(phrase) for text, _ in self._joined]
        titled = [n for n, (_, headings) in enumerate(self._joined) if phrase in headings]
        homes = titled or [n for n, count in enumerate(counts) if count]
        return self.pages[homes[0]] if len(homes) == 1 and counts[homes[0]] == max(counts) else None

    def only_page_with(self, pattern: str) -> Page | None:
        pages = [page for page in self.pages if re.search(pattern, page.text)]
        return pages[0] if len(pages) == 1 else None

    def queries(self) -> Iterator[tuple[str, str, Page | None]]:
        """Give each query's kind, its text and its right page, if it has one."""
        titles = Counter(page.headings[0] for page in self.pages)
        english_titles = Counter(page.english_title for page in self.pages)
        english = Counter(word for page in self.pages for word in page.english_words)
        particles, endings = cycle(PARTICLES), cycle(VERB_ENDINGS)
        for page in self.pages:
            if titles[title := page.headings[0]] == 1 and re.search("[가-힣]", title):
                yield "title", title, page
            if english_titles[page.english_title] == 1 and page.english_title != title:
                yield "English title", page.english_title, page
            for word in sorted(page.english_words):
                if len(word) > 6 and english[word] == 1 and word not in self._text.lower():
                    yield "English word", word, page
            for first, second in (pair for h in page.headings for pair in pairwise(h.split())):
                if {first, second} <= self.nouns and (home := self.home_of(first + second)):
                    yield "compound, unspaced", first + second, home
                    yield (
                        "two nouns, particle",
                        with_particle(f"{first} {second}", next(particles)),
                        home,
                    )
                    for state in on_the_way(f"{first} {second}") if len(second) > 1 else ():
                        yield "two nouns, being typed", state, home
        for noun in sorted(self.nouns):
            if len(noun) == 1:
                home = self.only_page_with(rf"(?<![가-힣]){noun}(?:[을를이가은는의에과와]|\b)")
                for _ in range(3):
                    yield "one syllable, particle", with_particle(noun, next(particles)), home
            elif home := self.home_of(noun):
                kind = (
                    "ends like a particle" if noun[-1] in "이가도로과와의만" else "noun, particle"
                )
                yield kind, with_particle(noun, next(particles)), home
                if noun in self.verbs:
                    yield "verb ending", noun + next(endings), home
                for state in on_the_way(noun) if len(noun) > 2 else ():
                    yield "noun, being typed", state, home
                for half in (noun[cut:] for cut in range(2, len(noun) - 1)):
                    if noun.removesuffix(half) in self.nouns:
                        yield "compound's second half", half, self.home_of(half)


def sample(corpus: Corpus) -> list[tuple[str, str, Page]]:
    by_kind: dict[str, dict[str, Page]] = {}
    for kind, query, page in corpus.queries():
        if page:
            by_kind.setdefault(kind, {})[query] = page
    chance = random.Random(0)
    return [
        (kind, query, found[query])
        for kind, found in sorted(by_kind.items())
        for query in chance.sample(sorted(found), min(len(found), QUERIES_OF_A_KIND))
    ]


def run_queries(tab: Tab, site: Path, theme: str, queries: list[str]) -> list[list[str]]:
    """Give the page of each listed result, for each query."""
    with hosted(site.parent, site.name) as server:
        box = SearchBox(tab, f"{server.url}ko/", theme)
        root = urlsplit(f"{server.url}ko/").path
        return [
            [unquote(urlsplit(link).path).removeprefix(root) for link in box.search(q)]
            for q in queries
        ]


def report(
    theme: str,
    site: Path,
    queries: list[tuple[str, str, Page]],
    results: list[list[str]],
    verbose: bool,
) -> None:
    by_kind: dict[str, list[tuple[bool, bool, int]]] = {}
    for (kind, query, page), urls in zip(queries, results, strict=True):
        outcome = urls[:1] == [page.url], page.url in urls[:3], len(set(urls))
        for name in ("all", kind) if verbose else ("all",):
            by_kind.setdefault(name, []).append(outcome)
        if verbose and not outcome[0]:
            print(f"{kind}: {query!r} is on {page.url}, not {urls[:3]}")
    index = "search.json" if theme == "zensical" else "search/search_index.json"
    korean, english = ((site / folder / index).read_bytes() for folder in ("ko", ""))
    packed = len(gzip.compress(korean)) / len(gzip.compress(english))
    sizes = f"{len(korean) / len(english):.2f}, gzipped {packed:.2f}"
    for kind, outcomes in by_kind.items():
        first, top_three, listed = zip(*outcomes, strict=True)
        shares = (f"{statistics.mean(hits):.1%}" for hits in (first, top_three))
        print_row(
            theme,
            kind,
            len(outcomes),
            *shares,
            statistics.median(listed),
            sizes if kind == "all" else "",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, required=True, help="the English pages")
    parser.add_argument("--target", type=Path, required=True, help="their published Korean")
    parser.add_argument("--theme", action="append", choices=THEMES)
    parser.add_argument("--verbose", action="store_true", help="list each kind, and the misses")
    options = parser.parse_args()
    print_row("Theme", "Kind", "Queries", "First", "In first 3", "Pages listed", "Index : English")
    queries = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for theme in options.theme or THEMES:
            site = build(Path(folder), options.source, options.target, theme)
            queries = queries or sample(Corpus(list(read_pages(site))))
            results = run_queries(
                browser.new_page(), site, theme, [query for _, query, _ in queries]
            )
            report(theme, site, queries, results, options.verbose)


if __name__ == "__main__":
    main()
