"""What the search takes for the same word. The engine runs in Chromium, on no site."""

import pytest

from mkdocs_ko_translate.site.korean.search import search_script

# Each line is the forms of one verb, or the spellings of one loanword (model-written).
VERBS = """
    내보내기 내보내는 내보내려면 내보냈습니다 내보내세요
    읽기 읽는 읽으면 읽어서 읽습니다
    만들기 만드는 만듭니다 만드세요 만들면 만들어봅시다
    열기 여는 엽니다 열어서
    듣기 들으려면 듣습니다 들었을
    돕기 도우려면 도와서 돕습니다
    쉽게 쉬운 쉬워서 쉽습니다
    짓기 지으려면 지어서 짓습니다
    고르기 골라서 고른 고릅니다
    쓰기 써서 쓰려면 씁니다 썼을
    끄기 꺼서 끕니다 끄는
    모으기 모아서 모읍니다
    빨갛게 빨간 빨개서
    정하기 정해서 정하여 정합니다
    바꾸기 바꿔 바꾸어 바꿀 바꿉니다
    가져오기 가져와서 가져온 가져옵니다
    줄기 줄면 줄어드는
    잇기 이으려면 이어오고
    숨기기 숨겨서 숨깁니다
    자르기 잘라서 잘라냅니다
    받아들이기 받아들이나요 받아들여서
    합치기 합쳐서 합칩니다
    나가기 나가요 나갑니다
    깨닫기 깨달으면 깨달았습니다
    늘기 늘면 늘어난다면
    누렇게 누런 누레서
    푸기 퍼서 펐을
    드러내기 드러냈을 드러내야
    드러나기 드러납니다 드러난
    집기 집어서 집습니다
    지우기 지운 지웠을
    빌리기 빌리자면 빌려드립니다 빌리실
    부딪히기 부딪힐지도 부딪혔는지를
"""
LOANWORDS = """
    캐시 캐쉬
    내비게이션 네비게이션
    아키텍처 아키텍쳐
    스레드 쓰레드
    콘텐츠 컨텐츠
    메시지 메세지
    애플리케이션 어플리케이션
    리포지터리 레파지토리
    워크플로 워크플로우
    프레임워크 프레임웍
    매핑 맵핑
    타깃 타겟
    파이썬 파이선
    릴리스 릴리즈
    셸 쉘
    불리언 부울리언
    튜플 터플
"""
STRANGERS = """
    검사 감사
    개시 게시
    특성 특정
    사전 서점
    코드 카드
    블로그 블록
    테스트 텍스트
    모델 모듈
    파일을 파이면
    표 표시
    포 포함
"""


@pytest.fixture
def search(tab):
    """Give a function that searches pages with these texts, and lists the texts found."""
    tab.evaluate(search_script("window.koreanSearch = koreanSearch;"))
    script = """([texts, query]) => {
      const pages = texts.map((text, n) => ({ location: `${n}/`, title: "", text }));
      return koreanSearch(pages)(query).map((result) => result.page.text);
    }"""
    return lambda texts, query: tab.evaluate(script, [texts, query])


def rows(table):
    return [line.split() for line in table.strip().splitlines()]


@pytest.mark.parametrize("table", [VERBS, LOANWORDS], ids=["verbs", "loanwords"])
def test_each_form_finds_the_others_and_no_other_word(search, table):
    everything = [word for row in rows(table) for word in row]
    expected, found = {}, {}
    for row in rows(table):
        for query in row:
            expected[query] = set(row) - {query}
            found[query] = set(search([word for word in everything if word != query], query))
    assert found == expected


def test_words_that_are_merely_alike_stay_apart(search):
    for word, other in rows(STRANGERS):
        assert search([word, other, f"{word[:2]}의"], word).count(other) == 0, word
    for word, other in rows(STRANGERS)[:-2]:
        assert search([other], word) == [], word


@pytest.mark.parametrize(
    ("query", "right", "others"),
    [
        ("이루나요", "이룰", ["이루어집니다 이루어진"]),
        ("따기", "땄습니다", ["따라 따라서", "따르면 따릅니다 따르는 따른"]),
        ("켜요", "켜고", ["키는 키나 키를 키는"]),
        ("도와서", "돕습니다", ["도움이 도움을 도움이", "도움이 됩니다 도움을"]),
        ("덜기", "덜어주므로", ["덜 더는 더", "덜 더는", "덜 덜"]),
        ("줄면", "줄어드는", ["주는 주세요 줍니다", "주고 주면 주는"]),
    ],
)
def test_a_verbs_own_form_comes_before_one_that_may_be_another_word(search, query, right, others):
    assert search([*others, right], query)[0] == right


@pytest.mark.parametrize(
    ("query", "verb", "nouns"),
    [
        ("다가가려면", "다가가는", "둘 다를"),
        ("속이세요", "속이는", "속에 속을"),
        ("줄이면", "줄입니다 줄여서", "줄에 줄을"),
        ("나가는", "나갑니다", "나의 나를"),
        ("도와요", "돕습니다", "도를 도의"),
        ("지은", "짓습니다", "지를 지가"),
        ("고르면", "고를", "고의"),
        ("눌리나요", "눌렸는지에", "눌의"),
    ],
)
def test_a_verb_is_not_taken_for_a_noun_with_particles(search, query, verb, nouns):
    assert search([nouns, verb], query) == [verb]


def test_a_noun_that_looks_like_a_verbs_form_is_still_a_noun(search):
    assert search(["위험을 위험은", "위험 요소"], "위험의") == ["위험을 위험은", "위험 요소"]


def test_a_particle_that_cannot_follow_its_noun_is_first_a_syllable_being_typed(search):
    assert search(["입력을", "입력값"], "입력가") == ["입력값"]
    assert search(["입력을"], "입력가") == ["입력을"]


def test_a_quoted_phrase_can_be_excluded(search):
    assert search(["상태 코드", "상태와 코드"], '코드 -"상태 코드"') == ["상태와 코드"]


def test_one_letter_is_not_taken_for_the_other_layout(search):
    assert search(["처음"], "C++") == []


def test_a_noun_that_begins_like_a_verbs_ending_is_not_dropped(search):
    texts = ["메모리의 크기", "할당의 뜻과 메모리"]
    assert search(texts, "메모리할당")[0] == texts[1]
