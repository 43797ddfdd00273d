"""The list of checks. To add one, write a function in its family's file and give it a line here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mkdocs_ko_translate.checks import completeness, figures, markup, names, style, terms
from mkdocs_ko_translate.checks.fault import Fault, Severity
from mkdocs_ko_translate.checks.source import Pair


class Check(NamedTuple):
    """One named check, with its default severity and what the manual says of it."""

    run: Callable[[Pair], Iterator[Fault]]
    severity: Severity
    about: str
    fix: str


_RETRANSLATE = "Correct the Korean, or run `ko-translate translate` to redo machine entries."

# Nothing could be published safely without these, so their severity is fixed.
ALWAYS_ERRORS = ("slots", "structure", "markup")
GLOSSARY_CHECKS = ("kept-term", "fixed-term", "avoided-term")

CHECKS: dict[str, Check] = {
    "slots": Check(
        markup.check_slots,
        "error",
        "Each code span, link, formula and piece of markup appears once, well nested.",
        "Copy the code, links and markup of the English exactly, in any order.",
    ),
    "structure": Check(
        markup.check_structure,
        "error",
        "The new order of the markup gives the page the same structure.",
        "Keep links apart from each other, and raw HTML tags in their order.",
    ),
    "markup": Check(
        markup.check_markup,
        "error",
        "No HTML, Markdown, template syntax or URL is added.",
        "Remove the added markup.",
    ),
    "link": Check(
        markup.check_addresses,
        "warning",
        "Lists each link that a reviewer has pointed at another address.",
        "Nothing, if the address is right. `ignore-link` hides this.",
    ),
    "kept-term": Check(
        terms.check_kept_terms,
        "error",
        "Terms under `keep` stay in English. A repeat may be left out.",
        "Write the term in English, or give the entry an `accept` or an `except`.",
    ),
    "protected": Check(
        names.check_protected,
        "error",
        "Names, identifiers, citations and other protected text are unchanged.",
        "Copy the text exactly, or give it a rendering under `translate`.",
    ),
    "fixed-term": Check(
        terms.check_fixed_terms,
        "error",
        "Terms under `translate` have their Korean.",
        "Use the glossary's Korean, or give the entry an `accept` or an `except`.",
    ),
    "avoided-term": Check(
        terms.check_avoided_terms,
        "error",
        "No rendering under `avoid` is used.",
        "Use the glossary's rendering instead.",
    ),
    "numbers": Check(
        figures.check_figures,
        "error",
        "The Korean has the figures of the English, and no others.",
        "Give the figures of the English.",
    ),
    "untranslated": Check(
        completeness.check_untranslated,
        "error",
        "The text is Korean, with no clause or half of a word left in English.",
        "Translate it, or list it under `keep` if it is a name.",
    ),
    "omission": Check(
        completeness.check_omission, "error", "The Korean is not oddly short.", _RETRANSLATE
    ),
    "addition": Check(
        completeness.check_addition, "error", "The Korean is not oddly long.", _RETRANSLATE
    ),
    "chatter": Check(
        completeness.check_chatter, "error", "No remark or refusal of the model's.", _RETRANSLATE
    ),
    "repetition": Check(completeness.check_repetition, "error", "No phrase loops.", _RETRANSLATE),
    "script": Check(
        style.check_script,
        "error",
        "No Han, Kana or other script that the English lacks.",
        "Write it in Hangul.",
    ),
    "register": Check(
        style.check_register,
        "error",
        "Sentences end in the chosen `style`.",
        "Change the ending, or the `style` option.",
    ),
    "pronoun": Check(
        style.check_pronoun, "error", "No `당신`.", "Drop the subject, or write 여러분."
    ),
    "particle": Check(
        style.check_particles,
        "warning",
        "No undecided particle such as `을(를)`.",
        "Choose the form that fits the sound before it.",
    ),
}
