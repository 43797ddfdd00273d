"""What `init` proposes: pages to leave in English, and names to keep."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from mkdocs_ko_translate.commands.selection import literal_pattern
from mkdocs_ko_translate.commands.ways import count_words
from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.glossary.matching import lower_words, pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.pages import EnglishPage, read_source
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.translation.suggestions import SiteTerms, impact_of

_ABOUT_RELEASES = re.compile(r"change ?log|\b(?:changes|releases?|history|news|what ?s? new)\b")
_VERSION = re.compile(r"(?i)\W*(?:[a-z][\w-]* ){0,2}\W?v?(\d+(?:[.-]\d+)+)")  # or a date
_CODE_OR_HOST = re.compile(r'<code\b[^>]*>(.*?)</code>|href="https?://([^/"]*)', re.DOTALL)
_LEAST_SHARE = 0.02  # a smaller saving is not worth an English page on the Korean site
_MOST_NAMES = 12


class ReleaseNotes(NamedTuple):
    """Pages to leave out together."""

    pattern: str
    """For the `exclude` option."""
    names: set[str]
    share: float
    """Of the words that there are to translate."""


def release_notes(workspace: Workspace, segments: Sequence[Segment]) -> list[ReleaseNotes]:
    """Give those that are worth leaving out. `segments` are what there is to translate."""
    if _is_about_releases(workspace.project.site_name):  # they are what the site is for
        return []
    words = Counter[str]()
    for segment in segments:
        words[segment.page] += count_words([segment])
    proposals: list[ReleaseNotes] = []
    for path, names in _release_notes(workspace.text.site.pages):
        share = sum(words[name] for name in names) / max(words.total(), 1)
        is_covered = any(names <= other.names for other in proposals)
        if share >= _LEAST_SHARE and not is_covered:
            proposals.append(ReleaseNotes(literal_pattern(path), names, share))
    return proposals


def _release_notes(pages: Mapping[str, EnglishPage]) -> Iterator[tuple[str, set[str]]]:
    """Find the folders and pages that are named like release notes, and list versions too."""
    folders = defaultdict(list)
    for name, page in pages.items():
        for folder in PurePosixPath(name).parents[:-1]:
            folders[folder].append(page)
    for folder, inside in folders.items():
        versions = sum(bool(_VERSION.match(page.title)) for page in inside)
        is_one_a_page = versions >= max(2, len(inside) - 1)  # the other may be their index
        has_manual = any(page.manual_page for page in inside)
        if _is_about_releases(folder.name) and is_one_a_page and not has_manual:
            yield f"/{folder}/", {page.name for page in inside}
    for name, page in pages.items():
        is_home = name.lower() in ("index.md", "readme.md")
        if is_home or page.manual_page:
            continue
        if _is_about_releases(f"{name} {page.title}") and _lists_versions(page):
            has_namesake = any(other.endswith(f"/{name}") for other in pages)
            yield f"/{name}" if has_namesake else name, {name}


def _is_about_releases(name: str) -> bool:
    return bool(_ABOUT_RELEASES.search(" ".join(lower_words(name))))


def _lists_versions(page: EnglishPage) -> bool:
    """Say whether most headings of some level are versions. Numbered sections rise; these fall."""
    levels = defaultdict(list)
    for heading in headings_of(page.html).values():
        levels[heading.level].append(_VERSION.match(heading.title))
    for headings in levels.values():
        versions = [list(map(int, re.split("[.-]", each[1]))) for each in headings if each]
        if 2 * len(versions) > len(headings) and versions[0] > versions[-1]:
            return True
    return False


def names_to_keep(
    workspace: Workspace, segments: Sequence[Segment]
) -> tuple[list[Term], list[str]]:
    """Give the names that are safe to enforce unread, and the others that are likely."""
    memory, pages = workspace.memory, workspace.text.site.pages.values()
    site = SiteTerms(memory, segments, memory.settings.policy)
    likely = [site.suggestion(each).term for each in site.candidates if each.is_sure][:_MOST_NAMES]
    # Korean has its own spelling for Germany and Einstein. Software differs in that its name is
    # also written in lower case, in code or in an address.
    technical = set(lower_words(workspace.project.site_name))
    for page in pages:
        for code, host in _CODE_OR_HOST.findall(page.html):
            technical.update(re.findall("[A-Za-z]+", re.sub("<[^>]*>", "", code or host)))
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
