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
    """What someone who reads Korean does about it."""


_SAY_THE_SAME = "Say what the English says, no more and no less."

# Nothing could be published safely without these, so their severity is fixed.
ALWAYS_ERRORS = ("slots", "structure", "markup")
GLOSSARY_CHECKS = ("kept-term", "fixed-term", "avoided-term")
# These raise only flags that acceptance settles, so accepted Korean is spared them.
FLAG_CHECKS = ("numbers", "omission", "addition", "chatter")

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
        "No HTML, Markdown, template syntax or URL is added, nor what could end a comment.",
        "Remove the added markup.",
    ),
    "link": Check(
        markup.check_addresses,
        "warning",
        "Lists each link that a reviewer has pointed at another address.",
        "Give the link the address that it has in the English.",
    ),
    "kept-term": Check(
        terms.check_kept_terms,
        "error",
        "Terms under `keep` stay in English. A repeat may be left out.",
        "Write the term in English.",
    ),
    "protected": Check(
        names.check_protected,
        "error",
        "Names, identifiers, citations and other protected text are unchanged.",
        "Copy the text exactly.",
    ),
    "fixed-term": Check(
        terms.check_fixed_terms,
        "error",
        "Terms under `translate` have their Korean.",
        "Use the glossary's Korean.",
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
        "Put it into Korean.",
    ),
    "omission": Check(
        completeness.check_omission, "error", "The Korean is not oddly short.", _SAY_THE_SAME
    ),
    "addition": Check(
        completeness.check_addition, "error", "The Korean is not oddly long.", _SAY_THE_SAME
    ),
    "chatter": Check(
        completeness.check_chatter, "error", "No remark or refusal of the model's.", _SAY_THE_SAME
    ),
    "repetition": Check(completeness.check_repetition, "error", "No phrase loops.", _SAY_THE_SAME),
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
        "End the sentence in the site's speech level.",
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
