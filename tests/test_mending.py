"""What rules put right in a model's Korean, and what they must leave alone."""

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.segment import Segment, Slot

# Slot 1 is code, 2 is bold, 3 is a line break, and 4 to 6 are code that is read in several ways.
CODE = {1: "file", 4: "/", 5: "pip", 6: "open(mode)"}
SLOTS = tuple(Slot("", text=CODE.get(number, "")) for number in range(1, 7))


def mend(korean, policy=None, english="Some English prose.", kind="paragraph"):
    return (policy or Policy()).mend(Segment(english, SLOTS, kind), korean, saw_slots=CODE)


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


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("<x1/> 에서 <x1/> 의 값은 <x1/> 입니다.", "<x1/>에서 <x1/>의 값은 <x1/>입니다."),
        ("<b2>안내서</b2> 에 <x1/> 만 있습니다.", "<b2>안내서</b2>에 <x1/>만 있습니다."),
        ("<x1/> 가 실행되고 <x1/> 이 필요합니다.", "<x1/>이 실행되고 <x1/>이 필요합니다."),
        ("Docker 에서 Podman 로 옮깁니다.", "Docker에서 Podman으로 옮깁니다."),
        ("저장소을 열고 설정를 바꿉니다.", "저장소를 열고 설정을 바꿉니다."),
        ("서버은 메시지을, 파일는 설정와 값을", "서버는 메시지를, 파일은 설정과 값을"),
        (
            "파일가 서버과 설정로 데이터이 값 을 이름 은",
            "파일이 서버와 설정으로 데이터가 값을 이름은",
        ),
        ("저장소 를 여는 방법 입니다.", "저장소를 여는 방법입니다."),
        ("서버(Uvicorn)은 <b2>설정</b2>를 읽습니다.", "서버(Uvicorn)는 <b2>설정</b2>을 읽습니다."),
        ("어플리케이션의 메세지를 디렉토리에", "애플리케이션의 메시지를 디렉터리에"),
        ("다음 명령을 실행합니다:", "다음 명령을 실행합니다."),
        ("<b2>이렇게 하세요:</b2>", "<b2>이렇게 하세요.</b2>"),
        ("값을 바꿀 수 있습니다...", "값을 바꿀 수 있습니다."),
        ("서버를\u200b 시작\x08합니다.", "서버를 시작합니다."),
    ],
)
def test_what_is_certain_is_mended(written, right):
    assert mend(written) == right
    assert mend(right) == right


@pytest.mark.parametrize(
    "right",
    [
        "전문가 교육과 치과 경로 사이 갑과 을 금 은 동",
        # 이 as "this".
        "여기서 <b2>이 문서</b2>를 보세요.",
        '우리는 "이 값"을 씁니다.',
        "끝났습니다.<x3/>이 값은 남습니다.",
        "참고: <x1/> 이 값은 바뀝니다.",
        "예: <x1/> 이 경우입니다.",
        "Docker 이 도구는 빠릅니다.",
        # Nouns that end like particles.
        "가을 마을 노을, 수은 농도, 전문가 평가 결과 효과, 경로 통로 차이 길이",
        "갑과 을 사이, 금 은 동, 김하은 님",
        "어린이 고양이 게이트웨이 오타와 기와",
        "API 로 레벨 기능과 CSV 도구, API 만들기, JSON 가져오기",
        "<b2>참고</b2> 보다 자세한 내용",
        # Verbs.
        "있는 값과 없는 값, 받는 쪽, 읽는 쪽, 신는 신발, 안는 사람",
        "더 나은 이름을 지을 때, 결정지을 때, 모을 때, 뒤이은 작업, 들를 곳",
        "값이 <b2>없</b2>는 경우와 <b2>받</b2>는 경우",
        "여기로 와 주세요. 도와 드립니다.",
        # Sounds that readers differ on.
        "<x4/>로 가서 <x5/>을 쓰거나 <x5/>를 쓰고 <x6/>을 부릅니다.",
        "epoch으로 세고 local_dir은 둡니다.",
        "ZIP을 풀고 S3를 씁니다.",
        "서버 (Uvicorn)는 빠릅니다.",
        "조사 은/는, 이/가 중에서 고릅니다.",
        # Ends that are no full sentence, and joiners that an emoji needs.
        "예를 들면:",
        "지원 지역은 캐나다:",
        "값은 다음과 같습니다: <x1/>",
        "그리고...",
        "개발자 👩\u200d💻",
    ],
)
def test_right_korean_is_left_alone(right):
    assert mend(right) == right


def test_the_rules_decide_after_code_that_the_model_did_not_see():
    segment = Segment("Use <x1/>.", (Slot("", text="dataset"),))
    assert Policy().mend(segment, "<x1/>를 씁니다.") == "<x1/>을 씁니다."
    assert Policy().mend(segment, "<x1/>를 씁니다.", saw_slots=[1]) == "<x1/>를 씁니다."


def test_new_code_changes_only_the_particle_after_it():
    segment = Segment("Use <x1/>.", (Slot("", text="file"),))
    assert Policy().refit_particles(segment, "디렉토리 를 <x1/>와:") == "디렉토리 를 <x1/>과:"


def test_labels_keep_their_dots_and_colons():
    assert mend("불러오는 중입니다...", english="Loading...") == "불러오는 중입니다..."
    assert mend("주의하세요:", kind="label") == "주의하세요:"


@pytest.mark.parametrize(
    "policy",
    [
        Policy([Term("directory", "디렉토리")]),
        Policy([Term("folder", "폴더", avoid=("디렉터리",))]),
        Policy(instructions='Write "디렉토리".'),
    ],
)
def test_the_users_own_spelling_wins(policy):
    assert mend("디렉토리의 메세지", policy) == "디렉토리의 메시지"


@pytest.mark.parametrize(
    ("english", "kind", "korean"),
    [
        ("Yes", "cell", "예"),
        ("No", "cell", "아니요"),
        ("✅ <b1>Yes</b1>", "cell", "✅ <b1>예</b1>"),
        ("No", "label", None),
        ("no", "cell", None),
        ("No <x1/>", "cell", None),
        ("No limit", "cell", None),
    ],
)
def test_yes_and_no_cells_have_stock_korean(english, kind, korean):
    assert stock_korean(Segment(english, kind=kind)) == korean


@pytest.mark.parametrize("english", ["March 05, 2026", "05 March 2026"])
def test_a_day_has_no_leading_zero(english):
    assert stock_korean(Segment(english)) == "2026년 3월 5일"


def test_an_entity_for_the_mark_of_a_tag_is_no_tag():
    assert mend("&#xfffc;<x1/>를 엽니다.") == "<x1/>을 엽니다."
