"""The names of Material's and Zensical's tags, which a page shows outside its own content."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

_TAG_NAME = re.compile(r"""(class=["']md-tag(?: [^"']*)?["']>\s*)([^<]+?)(\s*<)""")
_PERMALINK_TITLE = re.compile(r'(<a class="headerlink" href="#[^"]*" title=")([^"가-힣]+)')


@dataclass(frozen=True, slots=True)
class TagNames:
    """Reads and translates tags. Each level of `Tools/Build tools` is a name of its own."""

    separator: str = ""
    """What stands between the levels of a tag. Empty where tags have none."""

    def texts(
        self, front_matters: Iterable[Mapping[str, Any]], toc: Mapping[str, Any] | None = None
    ) -> list[str]:
        """List what must be translated. `toc` has the options that give a listing permalinks."""
        lists = (meta.get("tags") for meta in front_matters)
        tags = (tag for tags in lists if isinstance(tags, list) for tag in tags)
        names = [level for tag in tags if isinstance(tag, str) for level in self._levels(tag)]
        if names and toc and toc.get("permalink"):
            names.append(toc.get("permalink_title", "Permanent link"))
        return names

    def korean(self, tag: str, label: Callable[[str], str]) -> str:
        return self.separator.join(map(label, self._levels(tag)))

    def translate_page(self, output: str, label: Callable[[str], str]) -> str:
        """Translate the tags of a finished page, and the permalinks of a listing's headings."""
        if "md-tag" not in output:
            return output
        output = _TAG_NAME.sub(lambda tag: tag[1] + self.korean(tag[2], label) + tag[3], output)
        return _PERMALINK_TITLE.sub(lambda link: link[1] + label(link[2]), output)

    def _levels(self, tag: str) -> list[str]:
        return tag.split(self.separator) if self.separator else [tag]
