"""The review page under a preview server. It saves through the correction form's actions."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from mkdocs_ko_translate.errors import InputError, KoTranslateError
from mkdocs_ko_translate.glossary.terms import Term, make_term
from mkdocs_ko_translate.glossary.writing import add_entries, list_in_options, terms_in
from mkdocs_ko_translate.preview.editing import Answer, BadRequestError
from mkdocs_ko_translate.preview.snapshot import Snapshot
from mkdocs_ko_translate.preview.state import PreviewState, describe
from mkdocs_ko_translate.preview.web import HTML, Response, not_ready
from mkdocs_ko_translate.report.finding import for_site
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.review.data import review_data
from mkdocs_ko_translate.review.page import review_page
from mkdocs_ko_translate.review.rows import ReviewedSite
from mkdocs_ko_translate.segment import segments_of
from mkdocs_ko_translate.site.audit.left_in_english import EnglishFinder
from mkdocs_ko_translate.site.audit.pages import check_pages
from mkdocs_ko_translate.site.project import NAME, display_path
from mkdocs_ko_translate.translation.suggestions import impact_of

_NOT_READ = "The site has not been read yet."


class ServedReview:
    """Gives the page, and adds the glossary entries that it asks for."""

    def __init__(self, state: PreviewState, run: str) -> None:
        self._state = state
        self._run = run

    def page(self, token: str) -> Response:
        """Without a token, the page can only be read."""
        data = self._data()
        if data is None:
            return not_ready([_NOT_READ, *self._state.site_problems()])
        page = review_page(data, "texts", {"token": token, "run": self._run})
        return Response(page.encode(), HTML)

    def _data(self) -> dict[str, Any] | None:
        snapshot = self._state.after_english()
        if not snapshot:
            return None
        english, memory, findings = snapshot.english, snapshot.memory, snapshot.findings()
        text, pages = english.text, list(english.text.pages)
        # The preview shows what its model writes, which no command has put in the catalog yet.
        found, coverage = check_pages(text, memory, findings, pages, counts_cache=True)
        coverage.left_in_english = list(EnglishFinder(text, memory, findings).on_purpose(pages))
        site = ReviewedSite(english.build.project.site_name, text, memory, findings, english.ids.of)
        return review_data(for_site(found, english.build.config_path), coverage, site)

    def add_term(self, request: object) -> Answer:
        if not isinstance(request, dict):
            raise BadRequestError("The request must name a term.")
        try:
            fields = {"ko": request.get("korean")}
            term = make_term(request.get("english"), fields, "The new term", keep=False)
            if not (snapshot := self._state.after_english()):
                raise InputError(_NOT_READ)
            _refuse_if_it_blocks(term, snapshot)
            with self._state.changing():
                path = _add_to_glossary(term, snapshot)
        except (KoTranslateError, OSError, UnicodeError) as error:
            return {"outcome": "problem", "problem": describe(error)}
        return {"outcome": "added", "file": display_path(path)}


def _refuse_if_it_blocks(term: Term, snapshot: Snapshot) -> None:
    segments = list(segments_of(snapshot.memory.pages))
    if blocked := impact_of([term], snapshot.memory, segments).blocked[term.english]:
        raise InputError(
            f"{term.english!r} was not added, since {counted(blocked, 'reviewed text')} "
            f"would fail for lack of {term.korean!r}. Correct them first."
        )


def _add_to_glossary(term: Term, snapshot: Snapshot) -> Path:
    """Write to the site's first glossary file, or to a new one that its options then list."""
    build = snapshot.english.build
    project = build.project
    path = project.glossary_file
    name = project.name_in_options(path)
    if all(known[:2] != term[:2] for known in terms_in(path, name)):
        add_entries(path, name, {term: ()})
    if not (project.glossary_files or list_in_options(build.config_path, NAME, 0, name)):
        raise InputError(f"The term is in {name}. To use it, add that file to `glossary.files`.")
    return path
