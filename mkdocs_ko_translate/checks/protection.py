"""Text that must come back unchanged though no glossary lists it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from mkdocs_ko_translate.korean.dates import MONTHS
from mkdocs_ko_translate.segment import ATOM, EDGE


class Protection(NamedTuple):
    about: str
    pattern: str
    hidden: bool
    """Sent as a slot from the start, because models are known to rewrite such text."""


class Protected(NamedTuple):
    name: str
    start: int
    end: int
    text: str


_START, _END = r"(?<![A-Za-z0-9_])", r"(?![A-Za-z0-9_])"
_MARKS = ATOM + EDGE

_YEAR = r"(?:19|20)\d\d[a-z]?"
_YEARS = rf"{_YEAR}(?:[,;] ?(?:{_YEAR}|[a-z]\b))*"
_LETTERS = "[A-Za-zÀ-ž]+"
_DATE_WORDS = """
    In On By The See Since From Until As Version Release Copyright Spring Summer Fall Winter
""".split()
_NOT_A_NAME = rf"(?!(?:{'|'.join(_DATE_WORDS + MONTHS)})\b)"
_SURNAME = rf"(?:(?:[Vv]an|[Vv]on|[Dd]e) )?{_NOT_A_NAME}[A-ZÀ-Þ]{_LETTERS}(?:[-'’]{_LETTERS})?"
_AUTHORS = rf"{_SURNAME}(?: et al\.?|(?:, {_SURNAME}){{0,4}},? (?:and|&) {_SURNAME}| Team)?"
_SOURCE = rf"{_AUTHORS},? {_YEARS}(?:, pp?\. ?\d+(?:[-–]\d+)?)?"
_BRACED = rf"\{{(?:[^{{}}{_MARKS}]|\{{(?:[^{{}}{_MARKS}]|\{{[^{{}}{_MARKS}]*+\}})*+\}})*+\}}"

# Markdown strips the delimiters from a formula that it does not know, and may find emphasis in it.
_MATH_WORD = rf"(?=[^\s$]{{0,200}}?[\\^{{}}])[^\s${ATOM}]{{0,500}}(?:[}})\]\d]|\\[A-Za-z]++)"
_BARE_MATH = rf"(?<!\S)(?=[^\s$:]{{0,200}}?\\[A-Za-z]){_MATH_WORD}(?: (?:[=+<>-] )?{_MATH_WORD})*"

_EXTENSIONS = (
    "md py pyi js mjs ts tsx jsx json yml yaml toml ini cfg conf txt csv tsv html css xml sh rs go"
    " java rb cpp lock env log pdf png jpg svg gif zip gz sql ipynb po pem crt com org io net dev"
)
_UNITS = "[kKMGTP]i?B|(?<= )[BM]|[kMG]?Hz|[kKMG]bps|ms|µs|ns|px|r?em|dpi|fps|km|cm|mm|kg|°[CF]"

# Capitals for emphasis are prose, unlike the capitals of an acronym.
SHOUTED = frozenset(
    """
    AFTER ALL ALSO ALWAYS AN AND ANY ARE AS AT BE BEFORE BOTH BREAKING BUT BY CAN CANNOT CAREFUL
    CAUTION CHANGE CHANGES DANGER DEPRECATED DO DOES DON EACH EVER EVERY EVERYTHING EXPERIMENTAL
    FIRST FOR FREE HAS HAVE HERE HIGHLY IF IMPORTANT IN INTO IS IT LAST MAY MORE MUCH MUST NEED
    NEVER NEW NO NOT NOTE NOTES NOTHING NOTICE NOW OF OFF OK ON ONCE ONE ONLY OPTIONAL OR OTHER OWN
    PLEASE REALLY RECOMMENDED REQUIRED SAME SHALL SHOULD SO STRONGLY THAT THE THEN THESE THIS TIP TO
    TOO UNLESS USE VERY WARNING WAS WE WHAT WHEN WILL WITH WITHOUT YES YOU YOUR
    """.split()
)

# Where two match at one place, the earlier wins.
PROTECTIONS = {
    "placeholders": Protection(
        "`{name}`, `{{ value }}`, `%(name)s` and `[Token]`",
        rf"\{{[{{%*#][^{{}}{_MARKS}]{{1,200}}[}}%*#]\}}|\$?\{{[\w.:!-]*\}}|%\(\w+\)[sd]|%[sd]\b"
        r"|\[[A-Z][A-Za-z0-9_]*\]|@@\w+@@",
        hidden=True,
    ),
    "latex": Protection(
        "formulas, even where no extension renders them",
        rf"\$\$[^${_MARKS}]+\$\$|(?<![\w$])\$(?![\s\d])[^${_MARKS}]{{1,200}}(?<!\s)\$(?![\w$])"
        rf"|\$\d[^$\s{_MARKS}]*[\\^_=][^${_MARKS}]{{0,100}}(?<!\s)\$"
        rf"|\\\([^{_MARKS}]{{1,500}}?\\\)|\\\[[^{_MARKS}]{{1,500}}?\\\]"
        rf"|{_BARE_MATH}"
        rf"|(?<![\w:\\])(?:\\[A-Za-z]+|[A-Za-z](?=[_^]\{{))(?:[_^]?{_BRACED}|[_^]\w|\\[A-Za-z]+)*+",
        hidden=True,
    ),
    "citations": Protection(
        "`Raffel et al. (2020)`, `(He et al., 2016)` and `[49; 38]`",
        rf"\({_SOURCE}(?:; {_SOURCE})*\)|\[{_SOURCE}(?:; {_SOURCE})*\]"
        rf"|{_START}(?:{_AUTHORS} ?[(\[]{_YEARS}[)\]]|{_SURNAME} et al\b\.?(?:,? {_YEARS})?)"
        rf"|(?<=[(;,] ){_AUTHORS}, {_YEARS}(?=[;)])|\[\d+(?: ?[,;–-] ?\d+)*\]",
        hidden=True,
    ),
    "addresses": Protection(
        "URLs, e-mail addresses, paths and command-line flags",
        rf"{_START}(?:[a-z][a-z0-9+]*+://|www\.|[a-z0-9.-]{{1,60}}\.(?:com|org|net|io|dev)/)"
        r"[!#-&(-;=?-~]*[A-Za-z0-9/=]"
        r"|(?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]++@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
        rf"|(?<![\w{_MARKS}-])(?:--[a-z][a-z0-9-]*[a-z0-9](?:=[A-Za-z0-9_]+)?|-[A-Za-z](?![\w-]))"
        rf"|(?<![\w/.)%{_MARKS}])(?:~|\.\.?)?/[A-Za-z_.][A-Za-z0-9_./{{}}-]*[A-Za-z0-9_/}}]"
        r"|(?<![^\s(])(?:@[A-Za-z][A-Za-z0-9/#_-]*+|[\w/-]++#[\w/]*\d)"
        rf"|{_START}[A-Z]:\\[A-Za-z0-9_\\.-]*[A-Za-z0-9_]"
        rf"|(?<![\w./-])(?:[A-Za-z0-9_.-]++/)++[A-Za-z0-9_-]++\.[a-z]{{1,5}}{_END}",
        hidden=True,
    ),
    "versions": Protection(
        "`v2`, `3.11.7` and `1.0rc1`",
        rf"(?<![A-Za-z0-9_.])(?:v\d+(?:\.[\dx]+)*|\d+(?:\.\d+)+\.[\dx]+|\d+\.x|\d+\.\d+(?=(?:a|b|rc)\d))"
        rf"(?:[.-]?(?:a|b|rc|dev|post|alpha|beta)\.?\d+)?{_END}",
        hidden=False,
    ),
    "identifiers": Protection(
        "`max_open_files`, `LEDGER_HOME`, `open()` and `settings.local.json`",
        rf"(?<![A-Za-z0-9_.-])(?:[A-Za-z0-9_-]++\.)+(?:{'|'.join(_EXTENSIONS.split())}){_END}"
        rf"|(?<![A-Za-z0-9_.])[A-Za-z_][A-Za-z0-9_]++(?:\.[a-z_][A-Za-z0-9_]++)+(?:\(\))?"
        rf"|{_START}(?:[A-Za-z_]\w*+\(\)|\$[A-Z_]{{2,}}+|"
        r"(?=[A-Za-z0-9]*+_)(?=_*+[A-Za-z])(?!_[A-Z][a-z]+ )[A-Za-z0-9_]++)"
        rf"|(?<![^\s(])\.[a-z]{{2,}}{_END}",
        hidden=False,
    ),
    "units": Protection(
        "a number with its unit, such as `512 MB` or `40%`",
        rf"(?<![A-Za-z0-9_.,])\d++(?:,\d{{3}})*+(?:\.\d+)?(?:%| ?(?:{_UNITS}){_END})",
        hidden=False,
    ),
    "names": Protection(
        "acronyms, and names with inner capitals or digits: RAG, LoRA, T5, GPT-3.5, 7B",
        rf"{_START}(?:(?=[A-Za-z][a-z]*+[A-Z0-9])(?:[A-Za-z0-9]+?(?<=[A-Z])(?=s{_END})|[A-Za-z0-9]++)"
        rf"|[A-Z][a-z]++(?=-\d+(?![\d.]*+[a-z-]))|(?<![.,])\d+(?:\.\d+)?[BMT]{_END})"
        rf"(?:(?:-|(?<=\d)\.)\d+[A-Za-z]?{_END})*|{_START}C(?:\+\+|#)\d*",
        hidden=False,
    ),
}
SWITCHES = {name: rule.about for name, rule in PROTECTIONS.items()} | {
    "bibliography": "entries of a reference list, which stay in English whole"
}

_AUTHOR = r"(?:[A-Z][\w'’-]+,(?: [A-Z]\.-?)+|(?:[A-Z](?:\.|[\w'’-]*) ){1,3}[A-Z][\w'’-]+)"
_AUTHOR_LIST = re.compile(
    rf"(?:\[\d+\] |{_AUTHORS} \({_YEAR}\) )?"
    rf"(?P<authors>{_AUTHOR}(?:(?:,? and |,? & |, ){_AUTHOR}){{0,200}}+"
    rf"(?:,? et al)?)(?:(?<=\.) |[.:] |,? \({_YEAR}\)\. |, [\"“])"
)
_VENUE = re.compile(
    r"arXiv|Proceedings|Proc\.|Journal|Conference|Advances in|doi|pp\.|pages \d|Press"
)


def is_bibliography(view: str) -> bool:
    """Recognise a reference: a list of authors, then a title and a year."""
    if not re.search(rf"\b{_YEAR}\b", view):
        return False
    entry = _AUTHOR_LIST.match(view.replace(EDGE, ""))
    if not entry:
        return False
    has_initials = re.search(r"\b[A-Z]\.", entry["authors"])
    return bool(_VENUE.search(view) or has_initials or entry["authors"].count(",") > 1)


# Most of any text is spaces and lower-case words, where no rule need be tried.
_INSIDE_PLAIN_WORD = r"(?! |(?!van |von |de )[a-z]++ |(?<=[a-z])[a-z])"


class Protector:
    def __init__(self, enabled: Collection[str]) -> None:
        rules = [f"(?P<{n}>{p.pattern})" for n, p in PROTECTIONS.items() if n in enabled]
        self._pattern = re.compile(f"{_INSIDE_PLAIN_WORD}(?:{'|'.join(rules) or '(?!)'})")

    def find(self, view: str) -> Iterator[Protected]:
        for match in self._pattern.finditer(view):
            name = match.lastgroup or ""
            if not (name == "names" and _is_shouted(match)):
                yield Protected(name, match.start(), match.end(), match[0].replace(EDGE, ""))


def _is_shouted(match: re.Match[str]) -> bool:
    word = match[0]
    if word in SHOUTED:
        return True
    if not (word.isalpha() and word.isupper()):
        return False
    # A sentence in capitals is a run of such words with a common one among them.
    text, start, end = match.string, match.start(), match.end()
    before = re.search(r"(?:\b[A-Z]+[,:]? )*$", text[max(start - 80, 0) : start])
    after = re.match(r"(?:,? [A-Z]+\b)*", text[end : end + 80])
    run = re.findall("[A-Z]+", (before[0] if before else "") + (after[0] if after else ""))
    return len(run) > 1 and not SHOUTED.isdisjoint(run)
