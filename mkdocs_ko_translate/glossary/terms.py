"""The glossary: its entries, as written in YAML, and the rules that keep them consistent."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.segment import printable

ENTRY_FIELDS = {
    "ko": "The Korean to use, for a term under `translate`.",
    "accept": "Other renderings that pass the check.",
    "avoid": "Renderings that must not appear.",
    "except": "English phrases in which the word is not this term, such as `go to` for `Go`.",
    "bilingual": "Write `한국어(English)` at the first mention on each page.",
    "note": "The sense in which the term is meant, for the model.",
    "pronunciation": "How a kept term is read, in Hangul, so that particles fit it.",
}
_LONGEST_TERM = 200
_YES = {"true", "yes", "y", "1", "o", "✓", "예", "네", "참"}
_NO = {"", "false", "no", "n", "0", "-", "아니오", "아니요", "거짓"}


class Term(NamedTuple):
    """One entry of the glossary."""

    english: str
    korean: str = ""
    """Empty for a term that is kept in English."""
    accept: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    bilingual: bool = False
    note: str = ""
    pronunciation: str = ""
    place: str = ""
    """Where it was defined, for messages."""
    exceptions: tuple[str, ...] = ()
    """English phrases that the entry does not cover."""

    @property
    def renderings(self) -> tuple[str, ...]:
        """What may stand for it in Korean, apart from a kept term's own English."""
        return (self.korean, *self.accept) if self.korean else self.accept


def terms_from_yaml(section: Mapping[object, object], place: str) -> Iterator[Term]:
    """Read the `keep` and `translate` parts of a glossary."""
    keep = section.get("keep") or []
    for number, item in enumerate(keep if isinstance(keep, list) else [keep], 1):
        where = f"{place}, keep item {number}"
        if isinstance(item, dict):
            yield from (
                make_term(name, fields or {}, where, keep=True) for name, fields in item.items()
            )
        else:
            yield make_term(item, {}, where, keep=True)
    translate = section.get("translate") or {}
    for group in translate if isinstance(translate, list) else [translate]:
        if not isinstance(group, dict):
            raise InputError(f"{place}, translate: write each entry as `english: 한국어`.")
        for name, value in group.items():
            fields = value if isinstance(value, dict) else {"ko": value}
            yield make_term(name, fields, f"{place}, translate entry {name!r}", keep=False)


def make_term(name: object, fields: object, place: str, *, keep: bool) -> Term:
    english = _text(name, place)
    if not re.search(r"[A-Za-z0-9]", english):
        raise InputError(f"{place}: {english!r} is not an English term. Put the English first.")
    if len(english) > _LONGEST_TERM:
        raise InputError(f"{place}: a term may have at most {_LONGEST_TERM} characters.")
    if not isinstance(fields, dict):
        raise InputError(f"{place}: {english!r} has a rendering, so move it under `translate`.")
    if keep and not fields:
        return Term(english, place=place)
    refuse_unknown(fields, ENTRY_FIELDS, place)
    korean = _text(fields["ko"], place) if fields.get("ko") is not None else ""
    if keep and korean:
        raise InputError(f"{place}: {english!r} has a rendering, so move it under `translate`.")
    if not (keep or korean):
        fix = "give its Korean, or list it under `keep`"
        raise InputError(f"{place}: {english!r} has no rendering, so {fix}.")
    if fields.keys() == {"ko"}:  # most of a large glossary
        return Term(english, "" if korean == english else korean, place=place)
    bilingual = truth(fields.get("bilingual", False))
    if bilingual is None:
        raise InputError(f"{place}: `bilingual` is {fields['bilingual']!r}. Write true or false.")
    term = Term(
        english,
        "" if korean == english else korean,
        _texts(fields.get("accept"), place),
        _texts(fields.get("avoid"), place),
        bilingual,
        _text(fields.get("note", ""), place),
        _text(fields.get("pronunciation", ""), place),
        place,
        _texts(fields.get("except"), place),
    )
    for phrase in term.exceptions:
        _refuse_bad_exception(phrase, english, place)
    for wrong in set(term.avoid) & {korean, *term.accept}:
        raise InputError(f"{place}: {wrong!r} is both required and avoided. Remove one of the two.")
    if term.pronunciation and not "가" <= term.pronunciation[-1] <= "힣":
        raise InputError(f"{place}: write the pronunciation in Hangul, such as 엔진엑스 for nginx.")
    return term


def _refuse_bad_exception(phrase: str, english: str, place: str) -> None:
    ours, theirs = (text.lower().replace("-", " ") for text in (english, phrase))
    if phrase == english or ours.removesuffix("y") not in theirs:
        raise InputError(
            f"{place}: {phrase!r} under `except` must be a phrase that has {english!r} in it."
        )


def merge(terms: Iterable[Term]) -> list[Term]:
    """Fold repeated entries together, and refuse those that contradict each other."""
    merged: dict[str, Term] = {}
    for term in terms:
        key = term.english.replace("-", " ")
        first = merged.setdefault(key, term)
        if first is term:
            continue
        if first.korean != term.korean or {term.korean, first.korean} & {*first.avoid, *term.avoid}:
            raise InputError(
                f"{term.english!r} is {_ruling(first)} ({first.place}) but {_ruling(term)} "
                f"({term.place}). Remove one, or list a second rendering under `accept`."
            )
        merged[key] = first._replace(
            accept=first.accept + term.accept,
            avoid=first.avoid + term.avoid,
            exceptions=first.exceptions + term.exceptions,
            bilingual=first.bilingual or term.bilingual,
            note=first.note or term.note,
            pronunciation=first.pronunciation or term.pronunciation,
        )
    return list(merged.values())


def refuse_unknown(given: Iterable[object], known: Collection[str], place: str) -> None:
    for name in given:
        if name not in known:
            raise InputError(f"{place}: {name!r} is unknown. {did_you_mean(name, known)}")


def did_you_mean(name: object, known: Collection[str]) -> str:
    close = difflib.get_close_matches(str(name), list(known), n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Use one of: {', '.join(known)}."


def truth(value: object) -> bool | None:
    word = str(value).lower()
    if word in _YES:
        return True
    return False if word in _NO else None


def _ruling(term: Term) -> str:
    return f"translated as {term.korean!r}" if term.korean else "kept in English"


def _text(value: object, place: str) -> str:
    if not isinstance(value, str):
        example = '"NO" or "on"' if isinstance(value, bool) else '"3.10" or "null"'
        raise InputError(
            f"{place}: YAML read this as {value!r}, not as text. Put it in quotes, like {example}."
        )
    # macOS saves Hangul decomposed, and spreadsheets leave invisible characters behind.
    return printable(unicodedata.normalize("NFC", value))


def _texts(value: object, place: str) -> tuple[str, ...]:
    if value is None:
        return ()
    texts = (_text(item, place) for item in (value if isinstance(value, list) else [value]))
    return tuple(filter(None, texts))
