"""How well Korean search finds the right page, in each theme's own search box in Chromium.

    python -m benchmarks.search --source docs/en --target docs/ko

The queries are made by rule from the published Korean, and none of the plugin's code takes part in
that: Kiwi finds the nouns and conjugates the verbs, Inko types in the wrong layout, and the
loanwords' other spellings are a model-written list. A phrase's right page is the one that alone has
it in a heading and uses it most, or the only one that has it at all.
"""

import argparse
import gzip
import json
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle, groupby, pairwise, takewhile
from operator import attrgetter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml
from bs4 import BeautifulSoup
from inko import Inko
from kiwipiepy import Kiwi
from mkdocs.utils.meta import get_data
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright

from benchmarks.harness import measure, print_row
from tests.support.browser import SearchBox, chromium_path, hosted

THEMES = ("material", "mkdocs", "readthedocs", "zensical")
SPELLINGS = Path(__file__).with_name("loanword-spellings.txt")
# Each after a consonant and after a vowel.
PARTICLES = [
    pair.split("/")
    for pair in "이란/란 을/를 이/가 에서는/에서는 과/와 은/는 이라는/라는 에도/에도 의/의".split()
]
END = r"(?:[을를이가은는의에과와]|\b)"
VERB_ENDINGS = ["하기", "하는", "하려면", "할", "했을", "하나요"]
# With Kiwi's tags.
NATIVE_ENDINGS = [
    [tuple(part.split("/")) for part in ending.split("+")]
    for ending in """기/ETN 는/ETM 으려면/EC 을/ETM 어서/EC 었/EP+을/ETM 나요/EF 습니다/EF 으면/EC
    다/EF 은/ETM 어야/EC 으세요/EF 고/EC 어요/EF""".split()
]


@dataclass
class Page:
    url: str
    headings: list[str]
    text: str
    english_title: str
    english_words: set[str]


Query = tuple[str, str, Page | None]
"""A kind of query, its text, and its right page if it has one."""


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
        # A home page that only `build` made is empty, and in no index.
        if korean and korean.h1 and english.h1 and english.p:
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


@cache
def verb_of(kiwi: Kiwi, word: str) -> tuple[str, str] | None:
    """Give the stem and tag of a word that is one verb, so not of 되돌리다 or 돌려보내다."""
    first, *rest = kiwi.tokenize(word)
    if first.tag[:2] != "VV" or any(token.tag[:2] in ("VV", "NN") for token in rest):
        return None
    parts = [first, *takewhile(lambda token: token.tag[0] == "E", rest)]
    # Kiwi takes a noun for a verb now and then, and cannot spell the word from its parts.
    spelled = kiwi.join([(token.form, token.tag) for token in parts])
    return (first.form, first.tag) if len(parts) > 1 and word.startswith(spelled) else None


def verbs_in(kiwi: Kiwi, lines: list[str]) -> Counter:
    """Count the verbs that Kiwi reads alike in their line and alone, so not the noun 눈 as 눌다."""
    found = Counter()
    for line, tokens in zip(lines, kiwi.tokenize(lines), strict=True):
        for _, (first, *_) in groupby(tokens, attrgetter("sent_position", "word_position")):
            word = re.match("[가-힣]+", line[first.start :])
            verb = first.form, first.tag
            # After code, a particle stands alone, and Kiwi reads 는 as 늘다.
            if not word or any(word[0] in particle for particle in PARTICLES):
                continue
            if first.tag[:2] == "VV" and verb_of(kiwi, word[0]) == verb:
                found[verb] += 1
    return found


def nouns_in(kiwi: Kiwi, text: str) -> set[str]:
    """Give the nouns before 을 or 를, and so not the 했 of 했을, nor a plural."""
    nouns = set()
    for word in set(re.findall(r"(?<![가-힣])[가-힣]+[을를](?![가-힣])", text)):
        *parts, particle = kiwi.tokenize(word)
        is_noun = all(part.tag in ("NNG", "NNP", "XPN", "XSN") for part in parts)
        if parts and is_noun and particle.tag == "JKO" and parts[-1].form != "들":
            nouns.add(word[:-1])
    return nouns


class Corpus:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self._text = "\n".join(page.text for page in pages)
        self._joined = [
            ("".join(p.text.split()), "|".join(p.headings).replace(" ", "")) for p in pages
        ]
        self._kiwi = Kiwi()
        self.nouns = nouns_in(self._kiwi, self._text)
        self.verbs = set(re.findall(r"(?<![가-힣])([가-힣]{2,})합니다", self._text))

    def home_of(self, phrase: str) -> Page | None:
        phrase = phrase.replace(" ", "")
        counts = [text.count(phrase) for text, _ in self._joined]
        titled = [n for n, (_, headings) in enumerate(self._joined) if phrase in headings]
        return self._home(counts, titled)

    def _home(self, counts: list[int], titled: list[int]) -> Page | None:
        homes = titled or [n for n, count in enumerate(counts) if count]
        return self.pages[homes[0]] if len(homes) == 1 and counts[homes[0]] == max(counts) else None

    def only_page_with(self, pattern: str) -> Page | None:
        pages = [page for page in self.pages if re.search(pattern, page.text)]
        return pages[0] if len(pages) == 1 else None

    def queries(self) -> Iterator[Query]:
        plain = list(self._plain_queries())
        yield from plain
        yield from self._respelled()
        yield from self._respaced()
        yield from self._conjugated()
        keyboard = Inko(allowDoubleConsonant=True)
        for kind, query, page in plain:
            if kind in ("English title", "English word"):
                yield "English, wrong layout", keyboard.en2ko(query.lower()), page
            elif kind in ("title", "noun, particle") and not re.search("[A-Za-z]", query):
                yield "Korean, wrong layout", keyboard.ko2en(query), page

    def _respelled(self) -> Iterator[Query]:
        """Ask for a loanword in a spelling that the site lacks, where the site has just one."""
        for line in SPELLINGS.read_text(encoding="utf-8").splitlines()[2:]:
            used = [word for word in line.split() if word in self._text]
            is_word = len(used) == 1 and re.search(rf"(?<![가-힣]){used[0]}{END}", self._text)
            for word in line.split() if is_word else ():
                if word not in used:
                    yield "loanword, other spelling", word, self.home_of(used[0])

    def _respaced(self) -> Iterator[Query]:
        titles = Counter(page.headings[0] for page in self.pages)
        for page in self.pages:
            title = page.headings[0]
            if titles[title] == 1 and re.search("[가-힣] [가-힣]", title):
                yield "title, unspaced", re.sub("(?<=[가-힣]) (?=[가-힣])", "", title), page
        for noun in sorted(self.nouns):
            for cut in range(1, len(noun)) if len(noun) > 2 else ():
                if {noun[:cut], noun[cut:]} <= self.nouns:
                    yield "compound, spaced", f"{noun[:cut]} {noun[cut:]}", self.home_of(noun)

    def _conjugated(self) -> Iterator[Query]:
        """Ask for a verb that is no noun with 하다, in a form that the site lacks."""
        kiwi, endings = self._kiwi, cycle(NATIVE_ENDINGS)

        in_text = [verbs_in(kiwi, page.text.splitlines()) for page in self.pages]
        in_headings = [verbs_in(kiwi, page.headings) for page in self.pages]
        for verb in sorted(set().union(*in_text)):
            stem, tag = verb
            titled = [n for n, verbs in enumerate(in_headings) if verb in verbs]
            home = self._home([verbs[verb] for verbs in in_text], titled)
            # These stems change before some endings: 르 and the other ㅡ, ㄹ, and those Kiwi marks.
            changes = tag.endswith("-I") or Inko().ko2en(stem)[-1] in "mf"
            for ending in [next(endings) for _ in range(3 if changes else 1)]:
                query = kiwi.join([verb, *ending])
                if query not in self._text and verb_of(kiwi, query) == verb:
                    yield "irregular verb" if changes else "regular verb", query, home

    def _plain_queries(self) -> Iterator[Query]:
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
                home = self.only_page_with(rf"(?<![가-힣]){noun}{END}")
                for _ in range(3):
                    yield "one syllable, particle", with_particle(noun, next(particles)), home
            elif home := self.home_of(noun):
                kind = (
                    "ends like a particle" if noun[-1] in "이가도로과와의만" else "noun, particle"
                )
                yield kind, with_particle(noun, next(particles)), home
                # A page that has only 지시어 is no answer to 지시하는.
                if noun in self.verbs and re.search(f"{noun}(?:[하한할합해했]|{END})", home.text):
                    yield "verb ending", noun + next(endings), home
                for state in on_the_way(noun) if len(noun) > 2 else ():
                    yield "noun, being typed", state, home
                for half in (noun[cut:] for cut in range(2, len(noun) - 1)):
                    if noun.removesuffix(half) in self.nouns:
                        yield "compound's second half", half, self.home_of(half)


def sample(corpus: Corpus, most: int) -> list[tuple[str, str, Page]]:
    by_kind: dict[str, dict[str, Page]] = {}
    for kind, query, page in corpus.queries():
        if page:
            by_kind.setdefault(kind, {})[query] = page
    chance = random.Random(0)
    return [
        (kind, query, found[query])
        for kind, found in sorted(by_kind.items())
        for query in chance.sample(sorted(found), min(len(found), most))
    ]


def index_of(site: Path, theme: str) -> Path:
    return site / ("search.json" if theme == "zensical" else "search/search_index.json")


def enlarge(index: Path, copies: int) -> None:
    content = json.loads(index.read_bytes())
    entries = content.get("docs") or content["items"]
    entries += [
        entry | {"location": f"copy{number}/{entry['location']}"}
        for number in range(1, copies)
        for entry in entries
    ]
    index.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def run_queries(
    tab: Tab, site: Path, theme: str, queries: list[str]
) -> Iterator[tuple[list[str], float]]:
    """Give the page of each listed result, and the milliseconds until they showed."""
    with hosted(site.parent, site.name) as server:
        box = SearchBox(tab, f"{server.url}ko/", theme)
        root = urlsplit(f"{server.url}ko/").path
        for query in queries:
            started = time.perf_counter()
            urls = [unquote(urlsplit(link).path).removeprefix(root) for link in box.search(query)]
            yield urls, 1000 * (time.perf_counter() - started)


def report(
    theme: str,
    site: Path,
    queries: list[tuple[str, str, Page]],
    results: list[tuple[list[str], float]],
    verbose: bool,
) -> None:
    by_kind: dict[str, list[tuple[bool, bool, int, float]]] = {}
    for (kind, query, page), (urls, elapsed) in zip(queries, results, strict=True):
        outcome = urls[:1] == [page.url], page.url in urls[:3], len(set(urls)), elapsed
        for name in ("all", kind) if verbose else ("all",):
            by_kind.setdefault(name, []).append(outcome)
        if verbose and not outcome[0]:
            print(f"{kind}: {query!r} is on {page.url}, not {urls[:3]}")
    korean, english = (index_of(folder, theme).read_bytes() for folder in (site / "ko", site))
    packed = len(gzip.compress(korean)) / len(gzip.compress(english))
    sizes = f"{len(korean) / len(english):.2f}, gzipped {packed:.2f}"
    for kind, outcomes in by_kind.items():
        first, top_three, listed, times = zip(*outcomes, strict=True)
        shares = (f"{statistics.mean(hits):.1%}" for hits in (first, top_three))
        print_row(
            theme,
            kind,
            len(outcomes),
            *shares,
            statistics.median(listed),
            f"{statistics.median(times):.0f}, {max(times):.0f}",
            sizes if kind == "all" else "",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, required=True, help="the English pages")
    parser.add_argument("--target", type=Path, required=True, help="their published Korean")
    parser.add_argument("--theme", action="append", choices=THEMES)
    parser.add_argument("--queries", type=int, default=60, help="the most of one kind")
    parser.add_argument("--copies", type=int, default=1, help="repeat the index, to time a big one")
    parser.add_argument("--verbose", action="store_true", help="list each kind, and the misses")
    options = parser.parse_args()
    columns = "Queries", "First", "In first 3", "Pages listed", "Median and most ms"
    print_row("Theme", "Kind", *columns, "Index : English")
    queries = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for theme in options.theme or THEMES:
            site = build(Path(folder), options.source, options.target, theme)
            queries = queries or sample(Corpus(list(read_pages(site))), options.queries)
            if options.copies > 1:
                enlarge(index_of(site / "ko", theme), options.copies)
            results = run_queries(browser.new_page(), site, theme, [text for _, text, _ in queries])
            report(theme, site, queries, list(results), options.verbose)


if __name__ == "__main__":
    main()
