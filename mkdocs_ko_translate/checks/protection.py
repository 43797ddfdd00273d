"""Text that must come back unchanged though no glossary lists it."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from mkdocs_ko_translate.checks.compounds import Compound, hyphenated_names
from mkdocs_ko_translate.korean.stock import MONTHS
from mkdocs_ko_translate.segment import ATOM, EDGE


class Protection(NamedTuple):
    """One class of protected text, which the `protect` option can switch off."""

    about: str
    pattern: str
    hidden: bool
    """Sent as a slot from the start, because models are known to rewrite such text."""


class Protected(NamedTuple):
    """A stretch of English that must come back unchanged."""

    kind: str
    """Its key in `PROTECTIONS`."""
    start: int
    end: int
    text: str


_START, _END = r"(?<![A-Za-z0-9_])", r"(?![A-Za-z0-9_])"
_MARKS = ATOM + EDGE

YEAR = r"(?:19|20)\d\d[a-z]?"
_YEARS = rf"{YEAR}(?:[,;] ?(?:{YEAR}|[a-z]\b))*"
_LETTERS = "[A-Za-zÀ-ž]+"
_DATE_WORDS = """
    In On By The See Since From Until As Version Release Copyright Spring Summer Fall Winter
""".split()
# "However, Popel and Bojar (2018)" has two authors.
_CONNECTIVES = """
    Also Besides Consequently First Further Furthermore Hence Here However Indeed Instead Later
    Likewise Meanwhile Moreover Nevertheless Next Second Still Then Therefore Thus Yet
""".split()
_NOT_A_NAME = (
    rf"(?!(?:{'|'.join(_DATE_WORDS + _CONNECTIVES + MONTHS)})\b|[A-Z][a-z]{{4,}}ly, [A-Z])"
)
_PARTICLE = "(?:(?:[Vv][ao]n(?: de[nr]?)?|[Dd]e(?: la)?) |[DO]['’])"
_SURNAME = rf"{_PARTICLE}?{_NOT_A_NAME}[A-ZÀ-Þ]{_LETTERS}(?:[-'’]{_LETTERS})?"
_AUTHORS = rf"{_SURNAME}(?: et al\.?|(?:, {_SURNAME}){{0,4}},? (?:and|&) {_SURNAME}| Team| AI)?"
_SOURCE = rf"{_AUTHORS},? {_YEARS}(?:, pp?\. ?\d+(?:[-–]\d+)?)?"
_BRACED = rf"\{{(?:[^{{}}{_MARKS}]|\{{(?:[^{{}}{_MARKS}]|\{{[^{{}}{_MARKS}]*+\}})*+\}})*+\}}"

# Markdown strips the delimiters from a formula that it does not know, and may find emphasis in it.
_MATH_WORD = rf"(?=[^\s$]{{0,200}}?[\\^{{}}])[^\s${ATOM}]{{0,500}}(?:[}})\]\d]|\\[A-Za-z]++)"
_BARE_MATH = rf"(?<!\S)(?=[^\s$:]{{0,200}}?\\[A-Za-z]){_MATH_WORD}(?: (?:[=+<>-] )?{_MATH_WORD})*"

_EXTENSIONS = (
    "md py pyi js mjs ts tsx jsx json yml yaml toml ini cfg conf txt csv tsv html css xml sh rs go"
    " java rb cpp lock env log pdf png jpg svg gif zip gz sql ipynb po pem crt in"
    " com org io net dev"
)
_UNITS = "[kKMGTP]i?B|(?<= )[BM]|[kMG]?Hz|[kKMG]bps|ms|µs|ns|px|r?em|dpi|fps|km|cm|mm|kg|°[CF]"

# Capitals for emphasis are prose, unlike the capitals of an acronym.
_SHOUTED = frozenset(
    """
    AFTER ALL ALSO ALWAYS AN AND ANY ARE AS AT BE BEFORE BOTH BREAKING BUT BY CAN CANNOT CAREFUL
    CAUTION CHANGE CHANGES DANGER DEPRECATED DO DOES DON EACH EVER EVERY EVERYTHING EXPERIMENTAL
    FIRST FOR FREE HAS HAVE HERE HIGHLY IF IMPORTANT IN INTO IS IT LAST MAY MORE MUCH MUST NEED
    NEVER NEW NO NOT NOTE NOTES NOTHING NOTICE NOW OF OFF OK ON ONCE ONE ONLY OPTIONAL OR OTHER OWN
    PLEASE REALLY RECOMMENDED REQUIRED SAME SHALL SHOULD SO STRONGLY THAT THE THEN THESE THIS TIP TO
    TOO UNLESS USE VERY WARNING WAS WE WHAT WHEN WILL WITH WITHOUT YES YOU YOUR
    """.split()
)
_LONG_WORD = re.compile("[A-Z]{3,}(?:ING|TION|SION|MENT|NESS|ABLE|OUS|FUL|[A-Z]LY|[A-Z]ED)")
# Everyday abbreviations are prose too.
_EVERYDAY = frozenset(
    "AM PM US USA UK EU UN Q1 Q2 Q3 Q4 AKA ASAP BTW DIY ETA FYI TBA TBD TL DR TLDR PS NB VS".split()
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
        rf"|{_START}(?:application|audio|font|image|multipart|text|video)/[a-z0-9]++(?:[-+.][a-z0-9]++)++"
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
        # A word with a dot in it that stands alone, as the title of a code block does, is a file.
        r"\A(?=[\w./-]*\.[a-z]{2})[A-Za-z0-9_./-]++(?<!\.)\Z"
        rf"|(?<![A-Za-z0-9_.-])\.?(?:[A-Za-z0-9_-]++\.)+(?:{'|'.join(_EXTENSIONS.split())}){_END}"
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
        "acronyms, and names with inner capitals or digits, whole: RAG, LoRA, 7B, phi-3-mini",
        rf"{_START}(?:(?=[A-Za-z][a-z]*+[A-Z0-9])(?:[A-Za-z0-9]+?(?<=[A-Z])(?=s{_END})|[A-Za-z0-9]++)"
        rf"|(?<![.,$€£\d])\d+(?:\.\d+)?[BMT]{_END})"
        rf"(?:(?:-|(?<=\d)\.)\d+[A-Za-z]?{_END})*|{_START}C(?:\+\+|#)\d*"
        rf"|{_START}[a-z]++@(?:\d++|k){_END}",
        hidden=False,
    ),
    # These two are only guesses, which `Protector` adds to what the others find.
    "literals": Protection('a value in quotes, as in `"nearest" or "linear"`', "", hidden=False),
    "site_name": Protection("your `site_name`, without words such as Docs", "", hidden=False),
}
SWITCHES = {name: rule.about for name, rule in PROTECTIONS.items()} | {
    "bibliography": "entries of a reference list, which stay in English whole",
}

# A value ends its phrase and has no article, unlike the scare quotes of `a "slow" task`.
_QUOTED_VALUE = re.compile(
    r"""(?<=["“'‘])(?<!\w.)(?<!\b[Aa] .)(?<!\b[Aa]n .)(?<!\b[Tt]he .)[a-z][a-z0-9-]++"""
    r"""(?=[,.]["”'’]|["”'’](?! ?\w)|["”'’] (?:or|and|if|by|to|for) )"""
)
# These say what kind of site it is, and so are no part of its name.
_KIND_OF_SITE = """
    api blog book demo dev developer doc docs documentation example guide handbook home manual my
    notebook notes official our papers project reference site test the tutorial user website wiki
""".split()

# Most of any text is plain words, where no rule need be tried. A surname may begin a citation.
_PLAIN_WORD = r"(?!van |von |de )[a-z]++[,.:;]?(?: |\Z)|[A-Z][a-z]++ (?=[a-z])(?!et |and |de|la )"
_PLAIN_WORDS = rf"(?:{_PLAIN_WORD}|[ {ATOM}]|[,.:;](?: |\Z))++"
_INSIDE_WORD = "(?<=[a-z])[a-z]++"


class Protector:
    """Finds the classes of protected text that are switched on."""

    def __init__(self, enabled: Collection[str], site_name: str = "") -> None:
        rules = [
            f"(?P<{n}>{p.pattern})" for n, p in PROTECTIONS.items() if n in enabled and p.pattern
        ]
        self._pattern = re.compile("|".join([_PLAIN_WORDS, _INSIDE_WORD, *rules]))
        self._finds_names = "names" in enabled
        self._guesses = {"literals": _QUOTED_VALUE} if "literals" in enabled else {}
        if site_name:
            self._guesses["site_name"] = re.compile(rf"{_START}{re.escape(site_name)}{_END}")

    def find(self, view: str) -> tuple[list[Protected], frozenset[str]]:
        """Give the spans in order, and the texts of those that are only guesses.

        A guess may have sure spans inside it, as `API-key` has `API`.
        """
        spans = [
            Protected(match.lastgroup, *match.span(), match[0].replace(EDGE, ""))
            for match in self._pattern.finditer(view)
            if match.lastgroup and not (match.lastgroup == "names" and _is_prose(match))
        ]
        compounds = hyphenated_names(view) if self._finds_names else ()
        unsure = dict.fromkeys(compounds, "names")
        for name, pattern in self._guesses.items():
            for found in pattern.finditer(view):
                unsure[Compound(found.start(), found[0], is_certain=False)] = name
        if not unsure:
            return spans, frozenset()
        owners = {offset: span for span in spans for offset in range(span.start, span.end)}
        guesses, replaced = set(), set()
        for (start, text, is_certain), name in unsure.items():
            end = start + len(text)
            inner = {owners[offset] for offset in range(start, end) if offset in owners}
            if any(span.start < start or span.end > end or span.text == text for span in inner):
                continue  # it is part of an address, or protected already
            spans.append(Protected(name, start, end, text))
            if is_certain:
                replaced |= inner
            else:
                guesses.add(text)
        spans = [span for span in spans if span not in replaced]
        return sorted(spans, key=lambda span: (span.start, -span.end)), frozenset(guesses)


def own_name(site_name: str) -> str:
    """Give the name in a `site_name`, which may be none.

    >>> own_name("Typer"), own_name("The uv Docs: fast packaging"), own_name("My Docs")
    ('Typer', 'uv', '')
    >>> own_name("Material for MkDocs"), own_name("Notes on deep learning")
    ('Material for MkDocs', '')
    """
    kind = f"(?:{'|'.join(_KIND_OF_SITE)})"
    title = re.split(r": | [-–—|·] ", site_name)[0].strip()
    name = re.sub(rf"(?i)^(?:{kind}(?: |$))+|(?: {kind})+$", "", title)
    is_description = re.search(" [a-z]{4}", name)
    return name if name.isascii() and re.search("[A-Za-z]{2}", name) and not is_description else ""


def _is_prose(match: re.Match[str]) -> bool:
    word = match[0]
    if word in _SHOUTED or word in _EVERYDAY or _LONG_WORD.fullmatch(word):
        return True
    if not (word.isalpha() and word.isupper()):
        return False
    # A sentence in capitals is a run of such words with a common one among them.
    text, start, end = match.string, match.start(), match.end()
    before = re.search(r"(?:\b[A-Z]+[,:]? )*$", text[max(start - 80, 0) : start])
    after = re.match(r"(?:,? [A-Z]+\b)*", text[end : end + 80])
    run = re.findall("[A-Z]+", (before[0] if before else "") + (after[0] if after else ""))
    return len(run) > 1 and not _SHOUTED.isdisjoint(run)
