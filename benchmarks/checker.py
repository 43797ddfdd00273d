"""Measure the checker, the mending and the particle rules on a published translation.

python -m benchmarks.checker fastapi/docs/en/docs/tutorial fastapi/docs/ko/docs/tutorial
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from benchmarks.parallel_text import GLOSSARY, parallel_segments, policy_from
from benchmarks.seeded_faults import SEEDERS
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.korean.particles import choose
from mkdocs_ko_translate.korean.sounds import sound_of
from mkdocs_ko_translate.segment import Segment

Pairs = list[tuple[Segment, str]]


def verdict(policy: Policy, segment: Segment, korean: str) -> tuple[str, str]:
    """Give `fail`, `flag` or `pass`, and the check that decided it."""
    found = policy.judge(segment, korean)
    if found.errors:
        return "fail", found.errors[0].rule
    return ("flag", found.flags[0].rule) if found.flags else ("pass", "")


def report_published(pairs: Pairs) -> None:
    policy = Policy()
    verdicts = [verdict(policy, segment, korean) for segment, korean in pairs]
    for kind in ("fail", "flag"):
        rules = Counter(rule for found, rule in verdicts if found == kind)
        share = rules.total() / len(pairs)
        print(f"{kind}: {rules.total()} of {len(pairs)} ({share:.1%}) {dict(rules.most_common())}")


def report_seeded(pairs: Pairs, policy: Policy) -> None:
    """Damage only pairs that pass, so that the damage is what draws the fault."""
    sound = [pair for pair in pairs if verdict(policy, *pair)[0] == "pass"]
    for name, seeder in SEEDERS.items():
        rng = random.Random(0)
        damaged = [(s, bad) for s, k in sound if (bad := seeder(s, k, policy, rng)) is not None]
        counts = Counter(verdict(policy, *pair)[0] for pair in damaged)
        failed, flagged = counts["fail"], counts["flag"]
        share = f"{(failed + flagged) / len(damaged):.1%}" if damaged else "none to seed"
        print(f"{name}: {failed} failed and {flagged} flagged of {len(damaged)} ({share})")


def report_particles(pairs: Pairs) -> None:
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
    print(f"particles: {right} of {total} predicted ({right / max(total, 1):.1%})")


def list_mended(pairs: Pairs, policy: Policy) -> None:
    for segment, korean in pairs:
        mended = policy.mend(segment, korean, saw_slots=range(1, len(segment.slots) + 1))
        if mended != korean:
            print(f"- {segment.readable(korean)}\n+ {segment.readable(mended)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--glossary", type=Path, default=GLOSSARY, help="for seeded term faults")
    parser.add_argument(
        "--half", type=int, choices=(0, 1), help="every other page: tune on 0, and report on 1"
    )
    parser.add_argument("--mended", action="store_true", help="list what mending would change")
    args = parser.parse_args()
    pages = slice(None) if args.half is None else slice(args.half, None, 2)
    pairs, policy = parallel_segments(args.source, args.target, pages), policy_from(args.glossary)
    if args.mended:
        list_mended(pairs, policy)
    else:
        report_published(pairs)
        report_seeded(pairs, policy)
        report_particles(pairs)


if __name__ == "__main__":
    main()
