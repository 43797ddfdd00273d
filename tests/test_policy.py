"""The checks, protected text, and what needs no translation."""

from dataclasses import replace
from pathlib import Path

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.rules import CHECKS, FLAG_CHECKS
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.segment import BLANK, Cell, Segment, Slot

LINES = (Path(__file__).parent / "data" / "checks.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if " | " in line and not line.startswith("#")]
POLICY = Policy(
    [
        *map(Term, ["Rust", "C++", ".NET", "Node.js", "Pod", "Pod Template"]),
        Term("FastAPI"),
        Term("job", "작업", avoid=("잡",)),
        Term("log", "로그"),
        Term("port", "포트"),
        Term("request", "요청"),
        Term("dependency", "의존성"),
        Term("fine-tuning", "미세 조정", avoid=("파인튜닝", "조정")),
        Term("repository", "저장소", accept=("리포지토리",)),
    ]
)


def verdicts(segment, korean):
    return {f"{f.rule}?" if f.is_flag else f.rule for f in POLICY.judge(segment, korean).faults}


@pytest.mark.parametrize(("english", "korean", "rules"), CASES)
def test_checks(english, korean, rules):
    (segment,) = Document(
        english.replace("<x1/>", "<code>a</code>")
        .replace("<x2/>", "<code>b</code>")
        .replace("b2>", "em>")
    ).segments
    assert verdicts(segment, korean) == set(rules.split()) - {"-"}


def test_a_link_may_not_move_into_a_link():
    (segment,) = Document('See <a href="a">this</a> and <a href="b">that</a>.').segments
    assert verdicts(segment, "<b1>이것과 <b2>저것</b2></b1>을 보세요.") == {"structure"}


def test_the_checks_that_accepted_korean_is_spared_break_no_rule():
    assert not {rule for *_, rules in CASES for rule in rules.split()} & set(FLAG_CHECKS)


def test_every_check_has_a_case():
    assert {rule.rstrip("?") for *_, rules in CASES for rule in rules.split()} == {*CHECKS, "-"} - {
        "structure",
        "link",
    }


@pytest.mark.parametrize(
    ("english", "protected"),
    [
        ("We tune T5 and LLaMA-2 7B with RAG, as LLMs do.", ["T5", "LLaMA-2", "7B", "RAG", "LLM"]),
        (
            "Raffel et al. (2020) agree (He et al., 2016; Li and Wu, 2021a) [49; 38].",
            ["Raffel et al. (2020)", "(He et al., 2016; Li and Wu, 2021a)", "[49; 38]"],
        ),
        (
            "Pass --dry-run or -v, set LEDGER_HOME, edit ~/.config/a.toml.",
            ["--dry-run", "-v", "LEDGER_HOME", "~/.config/a.toml"],
        ),
        (
            "Call os.path.join() in main.py since v2.1 or 3.11.7.",
            ["os.path.join()", "main.py", "v2.1", "3.11.7"],
        ),
        (
            "The loss $e_i^2$ and \\mathbb{R}^{n} take 512 MB.",
            ["$e_i^2$", "\\mathbb{R}^{n}", "512 MB"],
        ),
        (
            "Edit .pre-commit-config.yaml and requirements-dev.in, but no .zip-like file.",
            [".pre-commit-config.yaml", "requirements-dev.in", ".zip"],
        ),
        ("build-tools.bazel", ["build-tools.bazel"]),
        (".python-version", [".python-version"]),
        ("Done.", []),
        ("Fill {name} and {{ a.b }} before [IsRel].", ["{name}", "{{ a.b }}", "[IsRel]"]),
        ("Do NOT read and/or write the Server for $5 to $10, e.g. a well-known top-k one.", []),
        (
            "So [\\max_{a} x^{2} = \\pi \\tag{3}]where it ends.",
            ["[\\max_{a} x^{2} = \\pi \\tag{3}]"],
        ),
        (
            "Ask @python/typing#discussions/1457 or o/r#12.",
            ["@python/typing#discussions/1457", "o/r#12"],
        ),
        ("A lower-cased, top-10, 3rd-party, non-ASCII API-key at 9 AM.", ["ASCII", "API"]),
        ("DO NOT DELETE THIS FOLDER.", []),
        ("It came out in March (2020), and Python is fine.", []),
    ],
)
def test_protected_text(english, protected):
    assert [span.text for span in Policy().read(Segment(english)).protected] == protected


@pytest.mark.parametrize(
    ("english", "exemption"),
    [
        ("Ada Byron, Carl Gauss, and Emmy Noether. On sums of series, 2021.", "bibliography"),
        ("Byron, A., & Gauss, C. (2021). On sums. Journal of Sums, 3, 1-9.", "bibliography"),
        ("[3] A. Byron and C. Gauss, “On sums,” in Proc. SUMS, 2021, pp. 1-9.", "bibliography"),
        ('Byron, Ada, et al. "On sums." Seventh Conference on Sums. 2021.', "bibliography"),
        ("However, Byron et al. showed this at the Conference in June, 2021.", None),
        ("Byron, A., Gauss, C.: On sums. arXiv:2101.00001 (2021)", "bibliography"),
        ("Byron, A. (2021). On sums. Journal of Sums, 3. Read this one before the rest.", None),
        ("Ada Byron and Carl Gauss wrote about sums in 2021.", None),
        ("Ask Li et al. (2020) about it today.", None),
        ("Text Generation. We began this work in 2021.", None),
        ("Important Note: the limit is 2000 rows, and we are doing work to raise it.", None),
        ("Breaking Change: support ends in 2025. Press Update to move your data.", None),
        ("Red Hat, Oracle Linux, Amazon Linux: these lose support in 2026, so upgrade.", None),
        ("Plan B. If the upgrade to the 2024 release fails, restore the backup.", None),
        ("Visual Studio, Sublime Text, and Android Studio. All need the 2023 release.", None),
        ("API, SDK", "names"),
        ("gpt-4o-mini", "names"),
        ("null", "names"),
        ("Real-Time", None),
        ("9 AM", None),
        ("FastAPI's <x1/>", None),
        ("<x1/>, 12", "no-words"),
        ("이 API는 fast path를 씁니다.", "korean"),
        ("The word 설정 means settings.", None),
        ("この API は dependency injection を使います。", "other-language"),
        ("安装", "other-language"),
        ("Установите пакет с помощью pip.", "other-language"),
        ("Installieren Sie das Paket mit pip.", "other-language"),
        ("Vous pouvez lancer le serveur avec cette commande.", "other-language"),
        ("The word 設定 means settings.", None),
        ("Japanese (日本語)", None),
        ("Locales: de, en, es, la", None),
        ("José García et al. gave a de facto standard.", None),
        ("Choose α and β.", None),
    ],
)
def test_what_needs_no_translation(english, exemption):
    assert POLICY.read(Segment(english)).exemption == exemption


def test_a_protection_can_be_switched_off():
    pair = Segment("Use JavaScript."), "자바스크립트를 쓰세요."
    assert not Policy().judge(*pair).passes
    assert Policy(unprotected=["names"]).judge(*pair).passes


@pytest.mark.parametrize(
    "name",
    """
    phi-3-mini gpt-4o-mini ROUGE-L Self-RAG SaulLM-7B-Instruct text-embedding-3-small T5-base ARC-c
    all-MiniLM-L6-v2 bert-base-uncased Qwen2.5-Coder-32B Self-Instruct C-eval Llama-2 SWE-bench
    """.split(),
)
def test_a_hyphenated_name_is_protected_whole(name):
    segment = Segment(f"We use a {name}-based model.")
    assert [span.text for span in POLICY.read(segment).protected] == [name]
    assert not verdicts(segment, f"{name} 기반 모델을 사용합니다.")
    for piece in name.split("-"):
        verdict = POLICY.judge(segment, f"{name.replace(piece, '미니')} 기반 모델을 사용합니다.")
        assert name in [fault.subject for fault in verdict.errors]


def test_a_fault_is_data():
    (fault,) = POLICY.judge(Segment("Clone the repository."), "보관소를 복제하세요.").flags
    assert (fault.key, fault.expected) == ("fixed-term:repository", "저장소")


@pytest.mark.parametrize(
    ("english", "korean", "blocked_by"),
    [
        ("It opens the API.", "에이피아이를 연다. 당신 마음대로.", None),
        ("Pods share the Pod's disk.", "Pod는 디스크를 공유합니다.", None),
        ("Open the repository now.", "Open the repository now.", None),
        ("It takes some minutes.", "5분 걸립니다.", None),
        ("Open the repository.", "보관소를 여세요.", "fixed-term"),
        ("It is written in Rust.", "러스트로 작성되었습니다.", "kept-term"),
        ("It takes 3 hours.", "1시간 걸립니다.", None),
        ("It costs $1.50.", "1.5달러입니다.", None),
    ],
)
def test_only_the_glossary_blocks_a_reviewer(english, korean, blocked_by):
    def judge(**options):
        return POLICY.judge(Segment(english), korean, **options)

    theirs = judge(by_person=True)
    assert not judge().passes and theirs.faults
    assert [f.rule for f in theirs.errors + theirs.flags] == ([blocked_by] if blocked_by else [])
    assert judge(by_person=True, waived=[blocked_by]).passes


def test_accepted_korean_answers_only_to_the_rules_and_the_glossary():
    def passes(english, korean):
        return POLICY.judge(Segment(english), korean, is_accepted=True).passes

    assert passes("It has 3.3T rows.", "행이 3조 3천억 개입니다.")
    assert not passes("Open the repository.", "보관소를 여세요.")
    assert not passes("Open the file.", "파일を 여세요.")


def test_a_kept_term_in_its_own_pronunciation_is_certainly_wrong():
    policy = Policy([Term("nginx", pronunciation="엔진엑스")])
    assert policy.judge(
        Segment("Stop nginx to update nginx."), "nginx를 고치려면 엔진엑스를 멈추세요."
    ).errors


def test_damaged_markup_cannot_be_waived():
    segment = Segment("Run <x1/>.", (Slot("<code>a</code>"),))
    assert POLICY.judge(segment, "실행하세요.", by_person=True, waived=CHECKS).errors


def test_a_fragment_may_give_its_words_to_a_neighbour():
    fragment = Segment("but not the file", block_before="code", runs_through="code")
    assert not verdicts(fragment, BLANK)
    assert not verdicts(fragment, "그대로 둔다")
    term = replace(fragment, text="but not the repository")
    assert verdicts(term, "그대로 둔다") == {"fixed-term?"}
    assert POLICY.judge(term, "그대로 둔다", by_person=True).passes
    assert verdicts(Segment(fragment.text, block_before="code"), BLANK)


@pytest.mark.parametrize(
    ("header", "korean", "rules"),
    [
        ("Parameter", "name", []),
        ("Parameter", "이름", []),
        ("Meaning", "name", ["untranslated?"]),
        ("Meaning", "이름", []),
    ],
)
def test_a_word_under_a_parameter_column_is_a_literal(header, korean, rules):
    cell = Segment("name", kind="cell", cell=Cell(1, 0, Segment(header, kind="label")))
    assert sorted(verdicts(cell, korean)) == rules
