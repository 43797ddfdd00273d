"""Ways to damage right Korean. Each gives the damaged text, or None where it does not apply.

They work on the Korean's surface and share no patterns with the checks that they measure.
"""

import random
import re
from collections.abc import Callable

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.segment import TAG, Segment

Seeder = Callable[[Segment, str, Policy, random.Random], str | None]

OUTSIDE_TAGS = r"(?![^<>]*>)"
FIGURE = rf"(?<![A-Za-z\d.,-])\d+(?:[.,]\d+)*{OUTSIDE_TAGS}"


def replace_one(
    pattern: str, new: Callable[[str], str], text: str, rng: random.Random
) -> str | None:
    if not (places := list(re.finditer(pattern, text))):
        return None
    place = rng.choice(places)
    return text[: place.start()] + new(place[0]) + text[place.end() :]


def exchange(pairs: str, before: str = "", after: str = "") -> Seeder:
    """Make a seeder from `old>new` pairs, with `_` for a space."""
    table = dict(pair.replace("_", " ").split(">") for pair in pairs.split())
    pattern = f"{before}(?:{'|'.join(sorted(table, key=len, reverse=True))}){after}"
    return lambda segment, korean, policy, rng: replace_one(pattern, table.get, korean, rng)


def lose_slot(segment, korean, policy, rng):
    return replace_one(TAG.pattern, lambda _: "", korean, rng)


def repeat_slot(segment, korean, policy, rng):
    return replace_one(TAG.pattern, lambda tag: tag * 2, korean, rng)


def change_kept_term(segment, korean, policy, rng):
    """Leave out terms that the Korean names more often than the English, and so can spare."""
    terms = [m.term.english for m in policy.read(segment).mentions if not m.term.korean]
    terms = [term for term in terms if korean.count(term) == terms.count(term)]
    return replace_one("|".join(terms), lambda _: "용어", korean, rng) if terms else None


def change_fixed_term(segment, korean, policy, rng):
    terms = [m.term.korean for m in policy.read(segment).mentions if m.term.korean]
    terms = [term for term in terms if term in korean]
    return re.sub(rng.choice(terms).replace(" ", " ?"), "용어", korean) if terms else None


def half_translate_name(segment, korean, policy, rng):
    """Any hyphenated word with a capital or a digit that the translator left as it was."""
    names = re.findall(
        r"(?<![\w/.-])[A-Za-z][A-Za-z0-9.]*(?:-[A-Za-z0-9.]*[A-Za-z0-9])+", segment.text
    )
    names = [name for name in names if name in korean and re.search(r".[A-Z\d]", name)]
    if not names:
        return None
    pieces = (name := rng.choice(names)).split("-")
    pieces[rng.choice([n for n, piece in enumerate(pieces) if not piece[0].isdigit()])] = "미니"
    return korean.replace(name, "-".join(pieces))


def splice_english(segment, korean, policy, rng):
    joint = rng.choice(["-to-", "-of-", "-as-a-"])
    return replace_one("(?<=[가-힣]) (?=[가-힣])", lambda _: joint, korean, rng)


def change_number(segment, korean, policy, rng):
    return replace_one(
        rf"\d+{OUTSIDE_TAGS}", lambda n: str(int(n) + rng.randint(1, 9)), korean, rng
    )


def lose_number(segment, korean, policy, rng):
    figures = [n for n in re.findall(FIGURE, korean) if n in re.findall(FIGURE, segment.text)]
    if not figures:
        return None
    return re.sub(rf"(?<![\d.]){re.escape(rng.choice(figures))}(?!\d){OUTSIDE_TAGS}", "", korean)


def add_sign(segment, korean, policy, rng):
    return replace_one(rf"(?<!\S){FIGURE}", lambda number: f"-{number}", korean, rng)


def leave_in_english(segment, korean, policy, rng):
    return segment.text if korean != segment.text else None


def drop_sentence(segment, korean, policy, rng):
    sentences = re.split(r"(?<=[가-힣][.!?]) ", korean)
    if len(sentences) < 2 or not re.search(r"[.!?] [A-Z<]", segment.text):
        return None
    del sentences[rng.randrange(len(sentences))]
    return " ".join(sentences)


PLAIN_ENDINGS = (
    "합니다>한다 됩니다>된다 있습니다>있어요 않습니다>않는다 입니다>이에요 없습니다>없다"
)


def change_level_without_stop(segment, korean, policy, rng):
    change = exchange(PLAIN_ENDINGS, after="$")
    return None if segment.is_title else change(segment, korean.rstrip(".:"), policy, rng)


def change_level(segment, korean, policy, rng):
    change = exchange(f"{PLAIN_ENDINGS} 하세요>하라 보세요>봐", after=r"(?=\.)")
    return None if segment.is_title else change(segment, korean, policy, rng)


SEEDERS: dict[str, Seeder] = {
    "slot lost": lose_slot,
    "slot repeated": repeat_slot,
    "kept term translated": change_kept_term,
    "fixed term changed": change_fixed_term,
    "name half translated": half_translate_name,
    "English word spliced in": splice_english,
    "number changed": change_number,
    "number lost": lose_number,
    "sign added": add_sign,
    "speech level changed": change_level,
    "speech level changed, no full stop": change_level_without_stop,
    "left in English": leave_in_english,
    "sentence dropped": drop_sentence,
}
