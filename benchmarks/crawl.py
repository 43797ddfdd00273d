"""Crawl a built Korean site in Chromium, and list what would surprise its reader.

    python -m benchmarks.crawl FOLDER [--host zensical]

FOLDER has the site's config, which must have a `site_url`, and the build in site/.
It finds dead links that the English lacks, links out of /ko/, stand-ins, and English that
`check --list-english` does not list. The browser is answered from disk, under the site's own
address, and reaches no network. What counts as English is decided here, not by the product.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote, unquote, urldefrag, urlsplit

from playwright.sync_api import sync_playwright

from tests.support.browser import chromium_path

READ_PAGE = """() => {
  const drawn = ".arithmatex, vegachart";  // by scripts from the network
  const names = ".keys, .doc-object-name, :is(a, span):has(> .doc-symbol)";  // of keys, of an API
  const output = "samp, .jp-OutputArea, .output_area";  // of a program, of a notebook's cell
  const code = `pre, code, kbd, var, math, script, style, textarea, ${names}, ${output}, ${drawn}`;
  const meant = "[translate=no], .notranslate, a[hreflang], link";
  const blocks = new Map(), walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    let parent = walker.currentNode.parentElement;
    if (parent.closest(`${code}, ${meant}`)) continue;
    const link = parent.closest("a[href*='#']");  // a table of contents shows code as plain text
    const heading = link && document.getElementById(link.hash.slice(1));
    if (heading && heading.querySelector("code")?.textContent === link.textContent.trim()) continue;
    if (getComputedStyle(parent).fontFamily.includes("monospace")) continue;
    while (/^inline(-block)?$/.test(getComputedStyle(parent).display))
      parent = parent.parentElement;
    blocks.set(parent, [...(blocks.get(parent) ?? []), walker.currentNode.data]);
  }
  const texts = [...blocks].map(([block, pieces]) => [pieces, block.textContent]);
  for (const element of document.querySelectorAll(`:not(${meant}, :is(${code}) *)`))
    for (const { name, value } of element.attributes)
      if (/^(data-)?(alt|title|aria-label|placeholder|description|caption)$/.test(name))
        texts.push([[value.replace(/<code.*?<\\/code>|<[^<>]*>/g, " ")], value]);
  const comments = [...document.querySelectorAll("pre :is(.c, .c1, .cm, .sd)")]
    .filter((comment) => !comment.closest(meant))
    .flatMap((comment) => comment.textContent.split("\\n"));
  return {
    comments,
    texts,
    ids: [...document.querySelectorAll("[id], a[name]")].map((e) => e.id || e.name),
    links: [...document.querySelectorAll("a[href], link[href], [src]")].map((e) => [
      new URL(e.getAttribute("href") ?? e.getAttribute("src"), document.baseURI).href,
      e.localName === "a" && !e.hasAttribute("hreflang") && !/^https?:/.test(e.textContent),
    ]),
    standIns: [...document.querySelectorAll("*")].flatMap((e) => [...e.attributes])
      .map((attribute) => attribute.value).filter((value) => value.includes("#ko-translate:")),
  };
}"""
IS_LOADED = "document.readyState === 'complete' && !document.querySelector('[http-equiv=refresh]')"
ENGLISH_WORD = re.compile(r"(?<![\w./@#:-])(?:[A-Z]?[a-z]{2,}|[A-Z]{3,})(?![\w/@-]|\.\w|://)")


class Browser:
    def __init__(self, tab, folder, home):
        self.tab, self.folder, self.home = tab, folder, home
        self.pages = {}
        tab.context.route("**/*", self.answer)

    def file_at(self, url):
        path = self.folder / unquote(urlsplit(url).path).removeprefix(urlsplit(self.home).path)
        return path / "index.html" if path.is_dir() else path

    def answer(self, route):
        url = route.request.url
        if "/workers/" in url:  # the search, which would index the site again for each page
            route.fulfill(body="", content_type="text/javascript")
        elif url.startswith(self.home) and self.file_at(url).is_file():
            route.fulfill(path=self.file_at(url))
        else:
            route.abort()

    def read(self, path):
        """Give a page as its scripts leave it. A page that redirects gives its target."""
        if path not in self.pages:
            url = self.home + quote(path.relative_to(self.folder).as_posix())
            self.tab.goto(re.sub("/index.html$", "/", url), wait_until="commit")
            self.tab.wait_for_function(IS_LOADED)
            self.pages[path] = self.tab.evaluate(READ_PAGE) | {"url": self.tab.url}
        return self.pages[path]

    def dead_links(self, path):
        """Give their addresses as the English site would spell them."""
        dead = set()
        for link, _ in self.read(path)["links"]:
            if link.startswith(self.home) and not self.exists(link):
                dead.add(link.replace(self.home + "ko/", self.home))
        return dead

    def exists(self, link):
        target, anchor = self.file_at(link), unquote(urldefrag(link).fragment)
        if not (anchor and target.is_file() and target.suffix == ".html"):
            return target.is_file()
        # Material's script adds links to `#__code_1_annotation_1` in its own time, and no such id.
        return anchor.startswith("__code") or anchor in self.read(target)["ids"]


def words(text):
    return " ".join(re.findall("[a-z]+", text.lower()))


def unlisted(pieces, with_code, listed, long_texts):
    """A short text must be listed as it is. A longer one may be a part of a listed text."""
    line = " ".join(" ".join(pieces).split())
    if re.search("[가-힣]", line) or words(line) in listed or words(with_code) in listed:
        return ""
    parts = (part for piece in pieces for part in piece.split(" - "))  # a <title> has two
    english = [words(part) for part in parts if ENGLISH_WORD.search(part)]
    is_long = len(line.split()) > 3
    is_listed = all(p in listed or (is_long and f" {p} " in long_texts) for p in english)
    return "" if is_listed else line


def unlisted_comment(line, long_texts):
    """Code that is commented out seldom has five plain words in a row."""
    sentence = re.search(r"(?<!\S)[A-Za-z]+(?: [a-z]+){4,}(?!\S)", line)
    return line.strip() if sentence and f" {words(sentence[0])} " not in long_texts else ""


def crawl(browser, listed):
    """Give each surprise with the pages that have it."""
    korean, long_texts = browser.home + "ko/", f" {' | '.join(listed)} "
    found = defaultdict(list)
    for path in sorted((browser.folder / "ko").rglob("*.html")):
        page, name = browser.read(path), path.relative_to(browser.folder / "ko")
        dead = browser.dead_links(path)
        if dead and (browser.folder / name).is_file():
            dead -= browser.dead_links(browser.folder / name)
        # A link that names its language, or spells its address out, must lead where it says.
        ways = {page["url"], *(link for link, is_plain in page["links"] if is_plain)}
        ways = {w for w in ways if w.startswith(browser.home) and browser.file_at(w).is_file()}
        surprises = {
            "dead link": dead,
            "exit": {way for way in ways if not way.startswith(korean)},
            "stand-in": set(page["standIns"]),
            "unlisted comment": {unlisted_comment(text, long_texts) for text in page["comments"]},
            "unlisted English": {unlisted(*text, listed, long_texts) for text in page["texts"]},
        }
        for kind, texts in surprises.items():
            for text in filter(None, texts):
                found[kind, text].append(name.as_posix())
    return found


def main(root, *options):
    site = Path(root).resolve() / "site"
    program = Path(sys.executable).with_name("ko-translate")
    command = [program, "check", "--list-english", "--format", "json", *options]
    report = json.loads(subprocess.run(command, cwd=root, stdout=subprocess.PIPE).stdout)
    listed = {words(item["english"]) for item in report.get("left_in_english", ())}
    sitemap = (site / "ko/sitemap.xml").read_text("utf-8")
    home = re.search("<loc>(.*?/)ko/", sitemap)[1]
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
        chromium = playwright.chromium.launch(executable_path=chromium_path(), args=offline)
        browser = Browser(chromium.new_page(), site, home)
        found = crawl(browser, listed)
    for (kind, text), pages in sorted(found.items()):
        print(f"{kind}: {text[:200]}  [{pages[0]}, {len(pages)} in all]")
    print(f"{len(browser.pages)} pages read, {len(listed)} texts listed, {len(found)} surprises")
    sys.exit(bool(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
