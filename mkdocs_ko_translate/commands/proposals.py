"""What `init` proposes: pages to leave in English, and names to keep."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from mkdocs_ko_translate.commands.ways import count_words
from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.glossary.matching import lower_words, pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.pages import EnglishPage, read_source
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.translation.suggestions import SiteTerms, impact_of

_ABOUT_RELEASES = re.compile(r"change ?log|\b(?:changes|releases?|history|news|what ?s? new)\b")
_VERSION = re.compile(r"(?i)\W*(?:[\w-]+ ){0,2}\W?v?\d+\.\d+")
_CODE_OR_HOST = re.compile(r'<code\b[^>]*>(.*?)</code>|href="https?://([^/"]*)', re.DOTALL)
_LEAST_SHARE = 0.02  # a smaller saving is not worth an English page on the Korean site
_MOST_NAMES = 12


class Pages(NamedTuple):
    """Pages to leave out together."""

    pattern: str
    """For the `exclude` option."""
    names: frozenset[str]
    share: float
    """Of the words that there are to translate."""


def release_notes(workspace: Workspace, segments: Sequence[Segment]) -> list[Pages]:
    """Find the pages and folders that are named like release notes, and list versions too."""
    pages = workspace.text.site.pages
    found = []
    folders = defaultdict(list)
    for name, page in pages.items():
        path = PurePosixPath(name)
        for folder in path.parents[:-1]:
            folders[folder].append(page)
        is_home = path.parent.name == "" and path.stem.lower() in ("index", "readme")
        if _is_named_so(f"{path.stem} {page.title}") and _lists_versions(page) and not is_home:
            is_ambiguous = any(other.endswith(f"/{name}") for other in pages)
            found.append(("/" * is_ambiguous + name, {name}))
    for folder, inside in folders.items():
        versions = sum(bool(_VERSION.match(page.title)) for page in inside)
        is_one_a_page = versions >= max(2, len(inside) - 1)  # the other may be their index
        has_manual = any(page.manual_page for page in inside)
        if _is_named_so(folder.name) and is_one_a_page and not has_manual:
            names = {page.name for page in inside}
            found = [each for each in found if not each[1] <= names] + [(f"/{folder}/", names)]

    words = Counter[str]()
    for segment in segments:
        words[segment.page] += count_words([segment])
    proposals = (
        Pages(_escaped(pattern), frozenset(names), sum(map(words.__getitem__, names)) / total)
        for pattern, names in found
        if (total := words.total())
    )
    return [each for each in proposals if each.share >= _LEAST_SHARE]


def _is_named_so(name: str) -> bool:
    return bool(_ABOUT_RELEASES.search(" ".join(lower_words(name))))


def _lists_versions(page: EnglishPage) -> bool:
    """Say whether most of its headings, at some level, start with a version."""
    headings = [each for each in headings_of(page.html).values() if not page.manual_page]
    levels = Counter(heading.level for heading in headings)
    versions = Counter(heading.level for heading in headings if _VERSION.match(heading.title))
    return any(count >= 2 and 2 * count > levels[level] for level, count in versions.items())


def _escaped(path: str) -> str:
    return re.sub(r"[\\*?\[\]]|^[!#]", r"\\\g<0>", path)


def names_to_keep(
    workspace: Workspace, segments: Sequence[Segment]
) -> tuple[list[Term], list[str]]:
    """Give the names that are safe to enforce unread, and the others that are likely."""
    memory, pages = workspace.memory, workspace.text.site.pages.values()
    site = SiteTerms(memory, segments, memory.settings.policy)
    likely = [site.suggestion(each).term for each in site.candidates if each.is_sure][:_MOST_NAMES]
    # Korean has its own spelling for Germany and Einstein. Software also shows in code and links.
    technical = set(lower_words(workspace.project.site_name))
    for page in pages:
        for code, host in _CODE_OR_HOST.findall(page.html):
            technical.update(lower_words(re.sub("<[^>]*>", "", code or host)))
    blocked = impact_of(likely, memory, workspace.segments()).blocked
    safe = [
        term
        for term in likely
        if technical.issuperset(lower_words(term.english))
        and not blocked[term.english]
        and all(_is_kept_on(page, term) for page in pages)
    ]
    return safe, [term.english for term in likely if term not in safe]


def _is_kept_on(page: EnglishPage, term: Term) -> bool:
    """A person who translated a page may have written 파이썬 for Python."""
    if not page.manual_page:
        return True
    pattern = pattern_for(term.english)
    return len(pattern.findall(read_source(page.manual_page))) >= len(pattern.findall(page.source))
