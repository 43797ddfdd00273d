"""Glossary files, and finding terms in English and in Korean."""

import unicodedata

import pytest

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.files import read_glossary
from mkdocs_ko_translate.glossary.matching import TermIndex
from mkdocs_ko_translate.glossary.terms import Term, merge
from mkdocs_ko_translate.korean.words import find_word
from mkdocs_ko_translate.segment import plain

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
        ("g.yml", "keep:\n- Go: {except: settings}\n", "must be a phrase that has 'Go' in it"),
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


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.yml", "keep:\n- Go: {except: [go to, Go back]}\n"),
        ("g.csv", "english,korean,except\nGo,,go to; Go back\n"),
        ("g.csv", "영어,한국어,예외\nGo,,go to|Go back\n"),
    ],
)
def test_an_entry_does_not_cover_its_excepted_phrases(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    index = TermIndex(read_glossary(tmp_path / name, name))
    view = plain("Go to it. <b1>Go</b1> back. Use Go today, and Go tools.")
    assert [view[m.start : m.end + 6] for m in index.find(view)] == ["Go today", "Go tools"]


@pytest.mark.parametrize(
    ("word", "has_it", "lacks_it"),
    [
        (
            "로그",
            "로그를 로그입니다 로그만으로는 에러로그가 로그파일",
            "로그인한 로그아웃 블로그 카탈로그",
        ),
        ("포트", "포트에서 포트별로 포트번호", "리포트 임포트합니다 포트폴리오 뷰포트"),
        ("잡", "잡을 잡이", "복잡한 잡습니다 잡는"),
        ("키", "키가 공개키를", "패키지 키보드 쿠키 키웁니다"),
        ("요청", "재요청합니다 요청받은 요청본문", "청구"),
        ("미세 조정", "미세조정된", "조정"),
        ("배포하다", "배포합니다 배포를", "배치"),
    ],
)
def test_korean_terms_match_as_words(word, has_it, lacks_it):
    texts = f"{has_it} {lacks_it}".split()
    assert [t for t in texts if any(find_word(word, t, in_compounds=True))] == has_it.split()
