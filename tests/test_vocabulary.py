"""The built-in vocabulary, and the hints that a sentence draws from it."""

import re

import pytest

from mkdocs_ko_translate.glossary.vocabulary import hints_in, vocabulary


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Put the proxies in two directories.", "프록시, 디렉터리"),
        ("A parameter, and another parameter.", "매개변수"),
        ("Declare a query parameter.", "쿼리 매개변수"),
        ("Object detection is slow.", "객체 탐지"),
        ("For instance, set it and run it.", "예를 들어"),
        ("Install Requests before Azure Storage.", ""),
        ("Working with Environment Variables", "환경 변수"),
    ],
)
def test_hints(prose, expected):
    assert ", ".join(term.korean for term in hints_in(prose)) == expected


def test_every_entry_is_well_formed_and_can_be_found():
    terms = vocabulary().terms.terms
    assert len({term.english.replace("-", " ") for term in terms}) == len(terms) > 400
    for term in terms:
        assert re.fullmatch("[a-z -]+", term.english)
        assert re.fullmatch("[가-힣 ]+", term.korean)
        assert hints_in(term.english) == [term]
