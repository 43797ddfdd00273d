"""English in brackets stands at a term's first mention on a page, and nowhere else."""

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.glosses import gloss_first_mentions

POLICY = Policy([Term("dependency", "의존성", bilingual=True), Term("Python")])


@pytest.mark.parametrize(
    "page",
    [
        [
            ("Use a tokenizer.", "토크나이저(tokenizer)를 씁니다.", None),
            ("Tokenizers vary.", "토크나이저 (Tokenizers)는 다릅니다.", "토크나이저는 다릅니다."),
        ],
        [
            (
                "Start fine-tuning.",
                "미세 조정을 시작합니다.",
                "미세 조정(fine tuning)을 시작합니다.",
            ),
            (
                "End <b1>fine-tuning</b1>.",
                "<b1>미세 조정</b1>(fine tuning) 끝",
                "<b1>미세 조정</b1> 끝",
            ),
        ],
        [
            ("Add dependencies.", "의존성(dependencies)을 더합니다.", None),
            ("A dependency fails.", "의존성 하나(dependency)가 실패", "의존성 하나가 실패"),
        ],
        [
            ("Add a dependency.", "의존성을 더합니다.", "의존성(dependency)을 더합니다."),
            ("A dependency fails.", "의존성(dependency)이 실패", "의존성이 실패"),
        ],
        # It is not certain which 모델 is the language model.
        [
            ("A model and a language model.", "모델과 말하는 모델", None),
            ("The language model.", "언어 모델(language model)", None),
        ],
        # Brackets that are the author's, or that hold a name or a value, are no gloss.
        [("Use a tool (pip).", "도구(pip)를 씁니다.", None)] * 2,
        [("Use Python.", "파이썬(Python)을 씁니다.", None)] * 2,
        [("Call the API.", "인터페이스(API)를 씁니다.", None)] * 2,
        [('Use "nearest".', "최근접(nearest)을 씁니다.", None)] * 2,
        [
            ("The manager is pip.", "관리자는 pip입니다.", None),
            ("Use pip.", "관리자(pip) 사용", None),
        ],
    ],
)
def test_glosses(page):
    korean = {Segment(english): draft for english, draft, _ in page}
    published = gloss_first_mentions(korean, POLICY)
    assert list(published.values()) == [expected or draft for _, draft, expected in page]


def test_a_gloss_follows_edits_at_no_cost_and_a_persons_korean_stays(site, model):
    model.korean = {
        "Tokenizer": "토크나이저",
        "First pick a tokenizer.": "먼저 토크나이저를 고르세요.",
        "Train the tokenizer.": "토크나이저(tokenizer)를 학습하세요.",
        "Save the tokenizer.": "토크나이저(tokenizer)를 저장하세요.",
    }

    def glossed(*lines):
        site.page("\n\n".join(["# Tokenizer", *lines]))
        site.cli("translate")
        site.build()
        return ["(tokenizer)" in element.text for element in site.content().select("h1, p")]

    _, first, train, save = model.korean
    assert glossed(train, save) == [False, True, False]
    assert glossed(first, train, save) == [False, True, False, False]
    assert glossed(save, train) == [False, True, False]
    assert len(model.lines) == 4
    site.correct(train, "토크나이저(tokenizer)를 훈련하세요.")
    assert glossed(save, train) == [False, True, True]


def test_the_gloss_follows_the_term_itself():
    glossed = {"log": "로그", "key": "키", "node": "노드"}
    terms = [Term(english, korean, bilingual=True) for english, korean in glossed.items()]
    page = {
        Segment("Sign in and open the log."): "로그인한 뒤 로그를 엽니다.",
        Segment("Each package has a key and a log."): "패키지에는 키와 로그가 있습니다.",
        Segment("Each node pool has a node."): "노드 풀에는 노드가 있습니다.",
    }
    policy = Policy([*terms, Term("node pool", "노드 풀")])
    assert list(gloss_first_mentions(page, policy).values()) == [
        "로그인한 뒤 로그(log)를 엽니다.",
        "패키지에는 키(key)와 로그가 있습니다.",
        "노드 풀에는 노드(node)가 있습니다.",
    ]


def test_a_tab_gains_no_gloss_since_tabs_switch_together_by_their_label():
    page = {
        Segment("Dependency", kind="label", is_tab=True): "의존성",
        Segment("Add a dependency."): "의존성을 더합니다.",
    }
    published = gloss_first_mentions(page, POLICY)
    assert list(published.values()) == ["의존성", "의존성(dependency)을 더합니다."]
