"""Read a page of the English build, whichever host rendered it."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.spelling import Conversion
from mkdocs_ko_translate.site.english import privacy
from mkdocs_ko_translate.site.english.pages import EnglishPage, read_source, stamp_of
from mkdocs_ko_translate.site.manual_pages import ManualFiles
from mkdocs_ko_translate.site.project import Project


@dataclass(slots=True)
class RenderedPage:
    """A page as it left the host's parser, in either build."""

    name: str
    url: str
    html: str
    title: str
    meta: MutableMapping[str, Any]
    toc: list[Any]
    """Items with `id`, `title` and `children`."""


class PageReader:
    """Makes each `EnglishPage` of one build, and decides whether it may be sent."""

    def __init__(self, project: Project, paths: Mapping[str, Path], manual: ManualFiles) -> None:
        """Make this before the host reads the files in `paths`, so that no save is missed."""
        self.stamps = {name: stamp_of(path) for name, path in paths.items()}
        self.manual = manual
        self._project = project

    def read(
        self,
        page: RenderedPage,
        markdown: str,
        conversion: Conversion | None,
        path: Path | None,
        *,
        is_locked: bool,
        is_generated: bool = False,
    ) -> EnglishPage:
        english = EnglishPage(
            name=page.name,
            url=page.url,
            path=path,
            markdown=markdown,
            html=page.html,
            toc=page.toc,
            conversion=conversion,
            meta=page.meta,
            title=page.title,
            is_excluded=True,
            manual_page=self.manual.translations.get(page.name),
            stamp=self.stamps.get(page.name),
            source="" if is_generated else read_source(path),
            code=self._project.code,
        )
        try:
            exclude = self._project.exclude
            english.is_excluded = privacy.is_opted_out(english, exclude, is_locked=is_locked)
        except InputError as error:
            raise InputError(f"{page.name}: {error}") from error
        return english
