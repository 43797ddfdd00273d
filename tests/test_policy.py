"""The checks, protected text, glossary files and particles."""

import unicodedata
from pathlib import Path

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.rules import CHECKS
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.files import read_glossary
from mkdocs_ko_translate.glossary.terms import Term, merge
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.segment import Segment

LINES = (Path(__file__).parent / "data" / "checks.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if " | " in line and not line.startswith("#")]
POLICY = Policy(
    [
        *map(Term, ["Rust", "C++", ".NET", "Node.js", "Pod", "Pod Template"]),
        Term("dependency", "의존성"),
        Term("fine-tuning", "미세 조정", avoid=("파인튜닝", "조정")),
        Term("repository", "저장소", accept=("리포지토리",)),
    ]
)


@pytest.mark.parametrize(("english", "korean", "rules"), CASES)
def test_checks(english, korean, rules):
    (segment,) = Document(
        english.replace("<x1/>", "<code>a</code>")
        .replace("<x2/>", "<code>b</code>")
        .replace("b2>", "em>")
    ).segments
    assert {fault.rule for fault in POLICY.check(segment, korean)} == set(rules.split()) - {"-"}


def test_a_link_may_not_move_into_a_link():
    (segment,) = Document('See <a href="a">this</a> and <a href="b">that</a>.').segments
    assert [
        fault.rule for fault in POLICY.check(segment, "<b1>이것과 <b2>저것</b2></b1>을 보세요.")
    ] == ["structure"]


def test_every_check_has_a_case():
    assert {rule for *_, rules in CASES for rule in rules.split()} == {*CHECKS, "-"} - {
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
        ("DO NOT DELETE THIS FOLDER.", []),
        ("It came out in March (2020), and Python is fine.", []),
    ],
)
def test_protected_text(english, protected):
    assert [span.text for span in Policy().read(Segment(english)).protected] == protected


@pytest.mark.parametrize(
    ("english", "is_exempt"),
    [
        ("Ada Byron, Carl Gauss, and Emmy Noether. On sums of series, 2021.", True),
        ("Byron, A., & Gauss, C. (2021). On sums. Journal of Sums, 3, 1-9.", True),
        ("Ada Byron and Carl Gauss wrote about sums in 2021.", False),
        ("Text Generation. We began this work in 2021.", False),
        ("API, SDK", True),
        ("The word 설정 means settings.", False),
    ],
)
def test_what_needs_no_translation(english, is_exempt):
    assert Policy().read(Segment(english)).is_exempt == is_exempt


def test_a_protection_can_be_switched_off():
    assert not Policy(unprotected=["names"]).check(
        Segment("Use JavaScript."), "자바스크립트를 쓰세요."
    )


@pytest.mark.parametrize(
    ("word", "written", "right"),
    [
        ("JSON", "를", "을"),
        ("API", "을", "를"),
        ("URL", "으로", "로"),
        ("None", "로", "으로"),
        ("read_file()", "가", "이"),
        ("8080", "와", "과"),
        ("40%", "은(는)", "는"),
        ("nginx", "을", "를"),
        ("kubectl", "를", "을"),
        ("Vite", "을", "를"),
        ("yield", " 라는", "라는"),
        ("Item", " 모드으로 앞으로", " 모드로 앞으로"),
        ("Item", "라고", "이라고"),
        ("Item", "가져오기", "가져오기"),
    ],
)
def test_particles(word, written, right):
    assert (
        correct_particles(f"<x1/>{written}", lambda tag: word, {"vite": "비트"}) == f"<x1/>{right}"
    )


TABLE = 'English,Korean,Avoid,Bilingual\nqueue,대기열,"큐, 줄",TRUE\nLoRA,,,\n'
YAML = "keep: [LoRA]\ntranslate:\n  queue: {ko: 대기열, avoid: [큐, 줄], bilingual: yes}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", TABLE.encode()),
        ("g.csv", TABLE.encode("cp949")),
        ("g.csv", TABLE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("g.csv", unicodedata.normalize("NFD", TABLE).encode()),
        (
            "g.csv",
            "용어집;;\n;;\n영어;한국어;금지어;병기\nqueue;대기열;큐,줄;예\n;\nLoRA\n".encode(),
        ),
        (
            "g.txt",
            "KOREAN\tSource Term\tavoid\tbilingual\n대기열\tqueue\t큐|줄\t1\n\tLoRA\t\t\n".encode(
                "utf-16"
            ),
        ),
        ("g.yml", YAML.encode()),
    ],
)
def test_glossary_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert {term._replace(place="") for term in read_glossary(tmp_path / name, name)} == {
        Term("queue", "대기열", avoid=("큐", "줄"), bilingual=True),
        Term("LoRA"),
    }


def test_a_glossary_file_reads_yaml_surprises_as_text(tmp_path):
    (tmp_path / "g.yml").write_text("keep: [NO, 3.10]")
    assert [term.english for term in read_glossary(tmp_path / "g.yml", "g.yml")] == ["NO", "3.10"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "g.csv",
            "en,ko\nqueue,대기열\n\nqueue,큐\n",
            r"\(g.csv, line 2\) but translated as '큐' \(g.csv, line 4\)",
        ),
        ("g.csv", "en,ko\nqueue,???\n", "line 2: the Korean was saved as question marks"),
        ("g.csv", "en,ko\na, b,대기열\n", "line 2: more cells than columns"),
        ("g.csv", "word,meaning\nqueue,대기열\n", "line 1: these column names are unknown"),
        ("g.csv", "en,ko\n대기열,queue\n", "Put the English first"),
        ("g.yml", "translate:\n  queue: 대기열\n  queue: 큐\n", "line 3: 'queue' is given twice"),
        ("g.yml", "translate:\n  queue: {ko: 큐, avoid: 큐}\n", "both required and avoided"),
        ("g.yml", "translate:\n  queue:\n", "give its Korean"),
    ],
)
def test_a_bad_glossary_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        merge(read_glossary(tmp_path / name, name))


def test_the_header_of_a_second_table_is_no_term(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("english,korean\nqueue,대기열\nEnglish,한국어\njob,작업\n", encoding="utf-8")
    assert [term.english for term in read_glossary(path, "terms.csv")] == ["queue", "job"]
