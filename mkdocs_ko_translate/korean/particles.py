"""Attach each particle to the word before it, in the form that fits that word's sound."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from typing import get_args

from mkdocs_ko_translate.korean.sounds import Sound, final_of, sound_of, sound_of_hangul
from mkdocs_ko_translate.segment import ATOM, EDGE, MARK, TAG, plain, retag, tag_number

# (after a vowel, after a consonant)
_PAIRS = [("는", "은"), ("가", "이"), ("를", "을"), ("와", "과"), ("로", "으로")]
_PAIRS += [("라", "이라"), ("나", "이나"), ("란", "이란")]
_PAIR_OF = {form: pair for pair in _PAIRS for form in pair}

_FOREIGN_END = rf"[A-Za-z0-9%+#)\]\"'”’{ATOM}{EDGE}]"
# What may follow a particle inside the same word, as in 와는, 로부터 and 라고.
_PARTICLE = r"""
    (?:[은는을를이가]|이?[나란])(?![가-힣])
  | [와과](?=[는의도]?(?![가-힣]))
  | 으?로(?=(?:[는도만의]|[서써]는?|부터[의는]?)?(?![가-힣]))
  | 이?라(?=(?:는|면|고[도는]?)(?![가-힣]))
"""
_AFTER_FOREIGN = re.compile(rf"(?<={_FOREIGN_END})(?:{_PARTICLE})", re.VERBOSE)
_AFTER_HANGUL = re.compile(r"(?<=[가-힣])(?:[은는을를와과이가로](?![가-힣])|으로)")

# The first group is never a word of its own. The second is one only where a noun could stand,
# and 이 is "this" unless a verb follows.
_DETACHED = re.compile(
    rf"""\ (?:
        (?<=[가-힣]\ |{_FOREIGN_END}\ )
        (?:[를는의]|에(?:서|게)?[는도만의]?|으로[는도만의서써]?|(?:으?로)?부터[는의]?
          |까지[는도의]?|처럼|입니다|입니까|이며|이므로|이었습니다|였습니다|이에요|예요)
      | (?<=[가-힣]\ )(?<![과와금]\ )[을은](?![/(])
      | (?<={_FOREIGN_END}\ )
        (?:[은을가도]|[와과][는도의]?|로[는도만의서써]|로(?!\ (?:레벨|데이터|코드))
          |만[을이의은]?|마다|이나|이고|이면|이다|이?라(?:는|고|면)|인(?=\ 경우)|일(?=\ 때)
          |이(?=\ (?:[있없]|아[니닌닙]|[가-힣]*(?:[됩합]니다|[되하]면|[되돼]어?야))))
    )(?![가-힣])""",
    re.VERBOSE,
)
UNDECIDED = re.compile(
    r"[은는] ?\([은는]\)|[을를] ?\([을를]\)|[이가] ?\([이가]\)|[와과] ?\([와과]\)"
    r"|\(으\)로|\(이\)[라나란]|은/는|을/를|이/가|와/과"
)
_LOOK_BACK = 60

# After these syllables 을 or 은 may belong to the word: 마을, 더 나은, 결정지을, 수은, a name.
_OWNS_NEXT = {
    "을": "마가노고이지나부저그모으",
    "은": "이지나부저그모으수보하다서예가시채주소재혜미세조고효유태",
}
_NOUNS = tuple(
    """
    페이지 메시지 패키지 이미지 스토리지 스키마 테마 길이 차이 추가 평가 여부 내부 외부 일부
    브라우저 로그 태그 버그 플래그 데모 함수 변수 인수 개수 문서 순서 캐시 저장소 주소 요소
    정보 구조 경고 서버 데이터 클라이언트 사용자 디렉터리 코드 필드 클래스 메서드 테스트 폴더
    파일 토큰 요청 응답 설정 모델 옵션 명령 항목 입력 출력 형식 기능 환경 목록 연결 인증 실행
    테이블 시스템 애플리케이션 플러그인 세션 버전 이름 값
    """.split()
)
# Verb stems that end in a consonant take 는: 있는, 받는.
_VERB_FINALS = "ㄲㄵㄶㄷㄺㄻㄼㄾㅀㅆㅈㅊㅌㅍㅎ"
_VERB_STEMS = "없먹막적찍죽녹익잡접입뽑씹돕남담넘숨참심삼감안신씻웃벗짓잇낫"


def choose(particle: str, sound: Sound) -> str:
    after_vowel, after_consonant = _PAIR_OF[particle]
    if sound == "vowel" or (sound == "rieul" and after_vowel == "로"):
        return after_vowel
    return after_consonant


def particle_forms() -> dict[str, dict[Sound, str]]:
    """Give, for each form of a particle, the form that it takes after each sound."""
    return {form: {sound: choose(form, sound) for sound in get_args(Sound)} for form in _PAIR_OF}


def particle_pattern() -> str:
    """Give a pattern for the particle that a text begins with, which JavaScript can read too."""
    return "".join(_PARTICLE.split())


def correct_particles(
    korean: str,
    text_of: Callable[[str], str],
    pronunciations: Mapping[str, str],
    *,
    saw_slots: Collection[int] = (),
) -> str:
    """Mend the particles in tagged text. `text_of` gives what a reader sees of a tag.

    The rules overrule a translator only where they are certain. After a lone slot that is not
    among `saw_slots`, whose text the translator did not see, they always decide.

    >>> correct_particles("<x1/> 를 저장소을 JSON 로", lambda tag: "file", {})
    '<x1/>을 저장소를 JSON으로'
    """
    original = plain(korean)
    tags = TAG.findall(korean)

    def before(match: re.Match[str]) -> str:
        """Give what is read aloud just before a particle. A line break or an icon is a pause."""
        text, start = match.string, max(match.start() - _LOOK_BACK, 0)
        following = iter(tags[text.count(ATOM, 0, start) + text.count(EDGE, 0, start) :])

        def read(mark: re.Match[str]) -> str:
            tag = next(following)
            return (text_of(tag).strip() or " ") if mark[0] == ATOM else ""

        return MARK.sub(read, text[start : match.start()])[-_LOOK_BACK:]

    def slot_before(match: re.Match[str]) -> str:
        text = match.string[: match.start()].rstrip(EDGE)
        return tags[text.count(ATOM) + text.count(EDGE) - 1] if text[-1:] == ATOM else ""

    def attached(match: re.Match[str]) -> str:
        return match[0] if before(match).endswith(" ") else match[0][1:]

    def decided(match: re.Match[str]) -> str:
        particle = re.sub(r"^\(.\)| ?\(.\)$|/.$", "", match[0])
        word = before(match)
        if _opens_phrase(word):
            return match[0]  # the text is about the particles
        found = sound_of(word, pronunciations)
        return choose(particle, found[0] if found else "vowel")

    def corrected(match: re.Match[str]) -> str:
        slot = slot_before(match)
        word = text_of(slot).strip()[-_LOOK_BACK:] if slot else before(match)
        if _opens_phrase(word) or not (found := sound_of(word, pronunciations)):
            return match[0]
        sound, is_certain = found
        if slot and tag_number(slot) not in saw_slots:
            is_certain = True
        elif _may_be_verb(word[-1], match[0]) or _has_unclear_bracket(word):
            is_certain = False
        return choose(match[0], sound) if is_certain else match[0]

    view = _DETACHED.sub(attached, original)
    if "(" in view or "/" in view:
        view = UNDECIDED.sub(decided, view)
    view = _AFTER_HANGUL.sub(_after_hangul, _AFTER_FOREIGN.sub(corrected, view))
    return korean if view == original else retag(view, tags)


def fit_to_slots(
    korean: str, text_of: Callable[[str], str], pronunciations: Mapping[str, str]
) -> str:
    """Choose afresh each particle that follows a lone slot, and change nothing else."""

    def fitted(match: re.Match[str]) -> str:
        found = sound_of(text_of(match[1])[-_LOOK_BACK:], pronunciations)
        return match[1] + match[2] + (choose(match[3], found[0]) if found else match[3])

    return re.sub(rf"(<x\d+/>)((?:</b\d+>)*)({_PARTICLE})", fitted, korean, flags=re.VERBOSE)


def fit_to_word(word: str, ending: str) -> str:
    """Choose afresh the particle that `ending` begins with, if it begins with one."""
    match, found = re.match(_PARTICLE, ending, re.VERBOSE), sound_of(word, {})
    return choose(match[0], found[0]) + ending[match.end() :] if match and found else ending


def _opens_phrase(before: str) -> bool:
    """After a space or an opening quote, the 이 of `"이 값"` is no particle."""
    return before.rstrip("\"'“‘")[-1:] in ("", " ") or before.endswith(('("', "('"))


def _has_unclear_bracket(word: str) -> bool:
    """In `서버(HTTP)는` the particle is the noun's. Writers differ on `서버 (HTTP)`."""
    return word.endswith(")") and not re.search(r"(?:[가-힣]\([^()]+|\()\)$", word)


def _may_be_verb(syllable: str, particle: str) -> bool:
    if particle not in ("는", "나") or not "가" <= syllable <= "힣":
        return False
    return syllable in _VERB_STEMS or final_of(syllable) in set(_VERB_FINALS)


def _after_hangul(match: re.Match[str]) -> str:
    """Mend only what no verb or noun could end in. 이, 가, 과 and 로 need a known noun."""
    particle, syllable = match[0], match.string[match.start() - 1]
    right = choose(particle, sound_of_hangul(syllable))
    if right == particle:
        return particle
    is_known_noun = match.string.endswith(_NOUNS, 0, match.start())
    if particle == "는":  # 있는 and 먹는 are verbs, but no stem ends in ㅇ or keeps its ㄹ
        is_certain = final_of(syllable) in "ㅇㄹㄴ" and syllable not in _VERB_STEMS + "는은을를"
    elif particle in ("이", "가", "과", "로"):
        is_certain = is_known_noun
    elif particle in _OWNS_NEXT:
        is_certain = is_known_noun or syllable not in _OWNS_NEXT[particle]
    else:
        is_certain = syllable + particle != "들를"
    return right if is_certain else particle
