"""Plain functions as steps of Python-Markdown's pipeline."""

from __future__ import annotations

from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor


class OnLines(Preprocessor):
    """Gives the parser the lines that a function makes of the Markdown."""

    def __init__(self, step: Callable[[list[str]], list[str]]) -> None:
        super().__init__()
        self._step = step

    def run(self, lines: list[str]) -> list[str]:
        return self._step(lines)


class OnTree(Treeprocessor):
    """Shows a function the parsed tree, which it may change in place."""

    def __init__(self, step: Callable[[Element], None]) -> None:
        super().__init__()
        self._step = step

    def run(self, root: Element) -> None:
        self._step(root)


class OnHtml(Postprocessor):
    """Puts what a function makes of the HTML in its place."""

    def __init__(self, step: Callable[[str], str]) -> None:
        super().__init__()
        self._step = step

    def run(self, text: str) -> str:
        return self._step(text)
