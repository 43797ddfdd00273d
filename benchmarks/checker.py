"""Measure the checker and the particle rules on a published translation.

python -m benchmarks.checker fastapi/docs/en/docs/tutorial fastapi/docs/ko/docs/tutorial
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.parallel_text import GLOSSARY, parallel_segments, policy_from
from mkdocs_ko_translate.checks.policy import Policy, errors_in
from mkdocs_ko_translate.korean.particles import choose, sound_of
from mkdocs_ko_translate.segment import TAG, Segment

Seeder = Callable[[Segment, str, Policy, random.Random], str | None]
OUTSIDE_TAGS = r"(?![^<>]*>)"


def replace_one(
    pattern: str, new: Callable[[str], str], text: str, rng: random.Random
) -> str | None:
    if not (places := list(re.finditer(pattern, text))):
        return None
    place = rng.choice(places)
    return text[: place.start()] + new(place[0]) + text[place.end() :]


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
    return re.sub(rng.choice(terms).replace(" ", " ?"), "용어", korean) if terms else None


def change_number(segment, korean, policy, rng):
    return replace_one(
        rf"\d+{OUTSIDE_TAGS}", lambda n: str(int(n) + rng.randint(1, 9)), korean, rng
    )


def drop_any_korean_sentence(segment, korean, policy, rng):
    """This includes half of an English sentence that the translator had split in two."""
    sentences = re.split(r"(?<=[가-힣][.!?]) ", korean)
    if len(sentences) < 2:
        return None
    del sentences[rng.randrange(len(sentences))]
    return " ".join(sentences)


def drop_sentence(segment, korean, policy, rng):
    has_several = re.search(r"[.!?] [A-Z<]", segment.text)
    return drop_any_korean_sentence(segment, korean, policy, rng) if has_several else None


SEEDERS: list[Seeder] = [
    lose_slot,
    repeat_slot,
    change_kept_term,
    change_fixed_term,
    change_number,
    drop_sentence,
    drop_any_korean_sentence,
]


def particle_accuracy(pairs: list[tuple[Segment, str]]) -> tuple[int, int]:
    """Predict each particle after a Latin word, number or code span, without seeing it."""
    pattern = re.compile(
        r"(?<=[A-Za-z0-9>])([은는을를이가와과]|으?로|이?나|이?라(?=[는고]))(?![가-힣])"
    )
    right = total = 0
    for segment, korean in pairs:
        for found in pattern.finditer(korean):
            before = segment.readable(korean[: found.start()])
            if before and not "가" <= before[-1] <= "힣":
                sound = sound_of(before[-60:], {})
                total += 1
                right += choose(found[1], sound[0] if sound else "vowel") == found[1]
    return right, total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument(
        "--glossary", type=Path, default=GLOSSARY, help="for the seeded term faults"
    )
    args = parser.parse_args()
    pairs = parallel_segments(args.source, args.target)
    plain_policy, policy = Policy(), policy_from(args.glossary)
    flagged = [faults for s, k in pairs if (faults := errors_in(plain_policy.check(s, k)))]
    rules = Counter(faults[0].rule for faults in flagged)
    print(f"{len(flagged)} of {len(pairs)} segments draw an error: {dict(rules)}")
    sound = [(s, k) for s, k in pairs if not errors_in(policy.check(s, k))]
    for seeder in SEEDERS:
        rng = random.Random(0)
        damaged = [(s, bad) for s, k in sound if (bad := seeder(s, k, policy, rng)) is not None]
        caught = sum(bool(errors_in(policy.check(s, bad))) for s, bad in damaged)
        share = caught / max(len(damaged), 1)
        print(f"{seeder.__name__}: {caught} of {len(damaged)} caught ({share:.1%})")
    right, total = particle_accuracy(pairs)
    print(f"particles: {right} of {total} predicted ({right / max(total, 1):.1%})")


if __name__ == "__main__":
    main()
