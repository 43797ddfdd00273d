"""Finding candidates in English, and their renderings in Korean."""

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.candidates import (
    Passage,
    find_candidates,
    find_uses,
    uses_as_verb,
)
from mkdocs_ko_translate.glossary.renderings import ParallelText
from mkdocs_ko_translate.segment import Segment

PAPER = [
    "Chinchilla is trained on more data than its rivals, as Appendix C shows.",
    "We compare with Chinchilla on an English benchmark (see Appendix B and Figure 2).",
    "Marmoset was released later. However, the English results are worse on Monday.",
    "Replay reduces catastrophic forgetting in LLMs, and most LLMs show hallucinations.",
    "The chat vectors are added to a model. Each chat vector is small.",
    "A chat vector helps, and so does gradient surgery (Smith et al., 2020).",
    "We prefer Pydantic to the rest, since Pydantic is quick and Pydantic models are simple.",
    "Read Getting Started on Monday, as Figure 3 shows. The Pydantic model is in Getting Started.",
    "Use Fish or Minecraft, and use Fish again.",
]


def passages(texts):
    sources = map(Policy().read, map(Segment, texts))
    return [Passage(s.view, s.prose, is_title=not s.view.endswith(".")) for s in sources]


def test_names_and_terms_are_told_from_everyday_english():
    found = find_candidates(tuple(passages([*PAPER, "Getting Started"])))
    names = {candidate.english: candidate.is_sure for candidate in found if candidate.is_name}
    assert names == {
        **dict.fromkeys(["Chinchilla", "Pydantic", "Fish"], True),
        **dict.fromkeys(["Getting Started", "Minecraft"], False),
    }
    terms = [candidate.english for candidate in found if not candidate.is_name]
    assert terms == [
        "chat vector",
        "catastrophic forgetting",
        "hallucination",
        "benchmark",
        "model",
    ]


def test_a_large_site_needs_more_evidence_for_a_name():
    filler = ["the quick tool does all the work that you need it to do for you, and more."] * 2500
    everywhere = ["It is built on Click and Typer.", "Run typer main and import typer now."] * 2
    everywhere += ["See the Installation, or read it in Norwegian.", "Use the Typer CLI."]
    everywhere += ["Add Rich-Typer to it, or (Typer to some) do it."]
    pages = {f"{n}.md": everywhere for n in range(3)}
    pages |= {"a.md": [*filler, "It is like Hug, or Hug.", "See typer Echo.", "Click the link."]}
    pages |= {"b.md": ["It is by Huang."] * 20, "c.md": ["Read about Hug and about Echo."]}
    site = [each._replace(page=name) for name in pages for each in passages(pages[name])]
    found = find_candidates(tuple(site))
    assert {each.english for each in found if each.is_sure} == {"Typer", "Click"}
    assert (uses_as_verb("Click", site), uses_as_verb("Typer", site)) == (("Click the",), ())


def test_uses_are_counted_as_the_glossary_matches():
    texts = ["Two proxies, and a reverse proxy.", "Edit proxy.yml now.", "Proxy settings"]
    assert find_uses("proxy", passages(texts)) == [0, 0, 2]


PAIRS = {
    "Add a dependency.": "의존성을 추가합니다.",
    "The dependency is cached.": "의존성은 캐시됩니다.",
    "Each dependency has a name.": "각 의존성에는 이름이 있습니다.",
    "Remove old dependencies.": "오래된 종속성을 제거합니다.",
    "A dependency can fail.": "종속성이 실패할 수 있습니다.",
    "Test the dependency.": "dependency를 테스트합니다.",
    "No dependency is needed.": "아무것도 필요 없습니다.",
    "Open the directory.": "디렉터리를 엽니다.",
    "A directory holds files.": "디렉토리에는 파일이 있습니다.",
    "Start fine-tuning.": "미세 조정을 시작합니다.",
    "Fine-tuning is slow.": "미세 조정은 느립니다.",
    "It needs fine-tuning.": "미세조정이 필요합니다.",
    "Copy the hash.": "해시를 복사합니다.",
    "A hash is short.": "해시는 짧습니다.",
    "Keep the key.": "키를 보관합니다.",
    "This key expires.": "이 키는 만료됩니다.",
    "A key in a cookie.": "쿠키 안의 열쇠입니다.",
    "Use a schema.": "스키마를 씁니다.",
    "Write the schema.": "스키마를 작성합니다.",
    "The wire schema is old.": "전선 스키마는 낡았습니다.",
    "Print one wire schema.": "전선 스키마 하나를 인쇄합니다.",
    "Wire schemas differ.": "wire 스키마는 서로 다릅니다.",
    "We like wire schemas.": "wire 스키마가 좋습니다.",
    "Empty the directory.": "디렉토리를 비웁니다.",
    "Draw a widget.": "",
}


@pytest.mark.parametrize(
    ("term", "usual", "counts", "unknown"),
    [
        ("dependency", "", {"의존성": 3, "종속성": 2, "dependency": 1}, 1),
        ("directory", "디렉터리", {"디렉터리": 1, "디렉토리": 2}, 0),
        ("fine-tuning", "", {"미세 조정": 3}, 0),
        ("hash", "", {"해시": 2}, 0),
        ("key", "", {"키": 2}, 1),
        ("wire schema", "", {"전선 스키마": 2}, 2),
        ("widget", "", {}, 0),
    ],
)
def test_renderings_are_counted(term, usual, counts, unknown):
    parallel = ParallelText(list(PAIRS), list(PAIRS.values()))
    assert parallel.renderings(term, find_uses(term, passages(PAIRS)), usual) == (counts, unknown)
