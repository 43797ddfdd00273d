// All that the layer says, in English and in Korean.

import { LANGUAGE } from "../../review/assets/common/basics.js";

const STRINGS = {
  dock: ["Translation review", "번역 검토"],
  hint: [
    "Click a sentence to correct it. Alt+click a link or a label.",
    "문장을 클릭해 고치세요. 링크와 메뉴는 Alt+클릭하세요.",
  ],
  count: ["{number} {name}", "{name} {number}"],
  reviewed: ["reviewed", "검토 완료"],
  machine: ["machine", "기계 번역"],
  unpublished: ["unpublished", "미게시"],
  pending: ["pending", "번역 대기"],
  failed: ["failed", "검사 실패"],
  exempt: ["needs no translator", "번역 불필요"],
  review: ["Review", "검토"],
  drafts: ["Unsaved ({drafts})", "저장 안 됨 ({drafts})"],
  labels: ["Labels", "제목·메뉴"],
  noLabels: [
    "This page has no labels or alt text.",
    "이 페이지에는 메뉴 이름이나 대체 텍스트가 없습니다.",
  ],
  approvePage: ["Approve page", "페이지 승인"],
  approved: ["Approved: {number}.", "{number}개를 승인했습니다."],
  pageReviewed: [
    "This page's own text is reviewed. The titles of other pages are under Labels, and the rest under Whole site.",
    "이 페이지의 글은 모두 검토했습니다. 다른 페이지의 제목은 ‘제목·메뉴’에서, 나머지는 ‘사이트 전체’에서 검토하세요.",
  ],
  site: ["Whole site", "사이트 전체"],
  siteLeft: ["Whole site ({left} left)", "사이트 전체 ({left}개 남음)"],
  labelsLeft: ["Labels ({number} left)", "제목·메뉴 ({number}개 남음)"],
  navigation: ["Navigation", "메뉴"],
  draftKept: [
    "Not saved yet. Your text is kept under Unsaved.",
    "아직 저장하지 않았습니다. 입력한 내용은 ‘저장 안 됨’에 있습니다.",
  ],
  notSaved: [
    "The last save did not go through. Any text that you typed is under Unsaved.",
    "마지막 저장에 실패했습니다. 입력한 내용은 ‘저장 안 됨’에 있습니다.",
  ],
  undo: ["Undo", "되돌리기"],
  undoOn: ["Undo in {page}", "되돌리기 ({page})"],
  savedText: ["“{english}” ({page})", "“{english}” ({page})"],
  savedPage: ["the approval of {page}", "{page} 페이지 승인"],
  undone: ["Undone: {what}.", "되돌렸습니다: {what}"],
  partlyUndone: [
    "Undone: {what}. Entries that were changed again since, and stay as they are: {spared}.",
    "되돌렸습니다: {what}. 그 뒤에 다시 바뀐 번역 {spared}개는 그대로 두었습니다.",
  ],
  overtaken: [
    "Not undone, since it was changed again after your save: {what}.",
    "저장한 뒤에 다시 바뀌어 되돌리지 않았습니다: {what}",
  ],
  terms: ["Terms", "용어"],
  hide: ["Hide", "숨기기"],
  show: ["Show the translation review", "번역 검토 열기"],
  retry: ["Try now", "지금 다시 시도"],
  details: ["Details", "자세히 (영어)"],
  manualPage: [
    "A person translated this page whole. Correct it in `{file}`.",
    "사람이 직접 번역한 페이지입니다. `{file}` 파일에서 고치세요.",
  ],

  editor: ["Correct the Korean", "번역 고치기"],
  korean: ["Korean", "한국어"],
  approve: ["Approve", "승인"],
  save: ["Save", "저장"],
  saving: ["Saving…", "저장 중…"],
  skip: ["Skip", "건너뛰기"],
  close: ["Close", "닫기"],
  discard: ["Discard", "입력 버리기"],
  ask: ["Ask the model again", "다시 번역"],
  asking: ["Asking…", "번역 중…"],
  offer: ["The model's answer:", "모델의 새 번역입니다."],
  takeOffer: ["Use it", "이 번역 사용"],
  replaceThem: ["Replace them too", "함께 바꾸기"],
  scope: ["Where to save", "적용 범위"],
  hereOnly: ["Here only", "여기만"],
  everywhere: ["Everywhere ({uses} places)", "모든 곳 ({uses}곳)"],
  waive: ["Waive this check here", "이 문장에서는 검사 제외"],
  kept: ["stays in English", "영어 그대로"],
  note: ["Proofreader", "교정 의견"],
  earlierEnglish: ["Earlier English", "이전 원문"],
  putBack: ["Put back", "다시 넣기"],
  guarded: [
    "Code and link targets come from the English. Select one whole to move it.",
    "코드와 링크 주소는 원문 그대로 둡니다. 옮기려면 전체를 선택하세요.",
  ],
  englishChanged: [
    "The English changed while you were editing. Check your text against it.",
    "고치는 동안 원문이 바뀌었습니다. 새 원문과 맞는지 확인하세요.",
  ],
  entryChanged: [
    "This entry was changed elsewhere meanwhile, to:",
    "그사이 다른 곳에서 이 번역이 바뀌었습니다.",
  ],
  keepMine: ["Save mine instead", "내 번역으로 저장"],
  takeTheirs: ["Use theirs", "바뀐 번역 사용"],

  // The outcomes of a request.
  refused: [
    "Not saved. Put right what is marked in red.",
    "저장하지 않았습니다. 빨간색으로 표시된 문제를 고치세요.",
  ],
  blank: [
    "There is no Korean to approve yet. Type it, or skip this one.",
    "아직 승인할 번역이 없습니다. 번역을 입력하거나 건너뛰세요.",
  ],
  checkEnglish: [
    "Not saved yet. Save again if your text fits the new English.",
    "아직 저장하지 않았습니다. 새 원문과 맞으면 한 번 더 저장하세요.",
  ],
  replaces: [
    "Not saved yet. Saving everywhere would replace the reviewed wording above.",
    "아직 저장하지 않았습니다. 모든 곳에 저장하면 위의 검토된 번역도 바뀝니다.",
  ],
  empty: ["Not saved: the Korean is empty.", "번역이 비어 있어 저장하지 않았습니다."],
  conflict: [
    "Not saved over a change that was made meanwhile.",
    "그사이 바뀐 번역은 덮어쓰지 않았습니다.",
  ],
  gone: [
    "This English has changed or is gone, so nothing was saved. Your text is still here.",
    "원문이 바뀌었거나 없어져 저장하지 않았습니다. 입력한 내용은 그대로 있습니다.",
  ],
  forgotten: [
    "That save was made before the server restarted.",
    "서버를 다시 시작하기 전의 저장은 되돌릴 수 없습니다.",
  ],
  unanswered: [
    "No answer of the model's passed the checks.",
    "모델의 번역이 검사를 통과하지 못했습니다.",
  ],
  forbidden: [
    "This page cannot save. Load it again, or open the link that the server printed.",
    "이 페이지에서는 저장할 수 없습니다. 새로 고치거나 서버가 출력한 링크로 여세요.",
  ],
  unreachable: [
    "The server does not answer. Your text is kept.",
    "서버가 응답하지 않습니다. 입력한 내용은 그대로 있습니다.",
  ],
};

// What each kind of trouble means. `{problem}` is the server's own account, which is English.
const TROUBLES = {
  english: [
    "{problem}",
    "영어 사이트를 빌드하지 못했습니다. 원인을 고쳐 저장하면 다시 빌드합니다.",
  ],
  korean: ["{problem}", "한국어 사이트를 빌드하지 못해 이전 빌드를 보여 줍니다."],
  files: ["{problem}", "번역 파일에 문제가 있어 일부 번역이 보이지 않을 수 있습니다."],
  cache: ["{problem}", "번역 캐시를 읽거나 쓸 수 없습니다."],
  page: ["{problem}", "이 페이지의 번역 정보를 불러오지 못했습니다."],
  outage: [
    "{problem} The preview will try again by itself.",
    "지금은 번역을 받아 올 수 없습니다. 미리 보기가 자동으로 다시 시도합니다.",
  ],
  stopped: ["{problem}", "번역이 멈췄습니다. API 키와 예산 등 설정을 확인하세요."],
  noModel: ["{problem}", "`provider`가 `none`이어서 기계 번역을 하지 않습니다."],
  leftOver: ["{problem}", "아직 번역되지 않은 글이 있습니다. `ko-translate check`로 확인하세요."],
  waiting: ["{problem}", "같은 캐시를 쓰는 다른 번역 작업이 끝나기를 기다립니다."],
  loading: ["{problem}", "번역 모델을 준비하고 있습니다."],
  outdated: ["The English has changed since. {problem}", "그 뒤로 영어 원문이 바뀌었습니다."],
  koreanBuildOnly: ["{problem}", "한국어 빌드에만 있는 글이어서 저장할 수 없습니다."],
  request: ["{problem}", "요청을 처리하지 못했습니다. 입력한 내용은 그대로 있습니다."],
};

// A check's own message is English. For each check, the first line whose fields it has is taken.
const KOREAN_FAULTS = {
  slots: [
    "{subject}: 원문처럼 한 번만, 올바른 짝으로 있어야 합니다.",
    "원문에 없는 링크, 코드 또는 서식이 있습니다.",
  ],
  structure: [
    "{subject}: 링크 안에 다른 링크를 넣을 수 없습니다.",
    "HTML 태그의 순서는 원문과 같아야 합니다.",
  ],
  markup: ["{found}: 원문에 없는 서식입니다."],
  link: ["{found}: 원문과 다른 주소로 연결됩니다."],
  "kept-term": ["{subject}: 용어집에 따라 영어 그대로 써야 합니다."],
  protected: ["{subject}: 이름이나 값이라면 원문 그대로 써야 합니다."],
  "fixed-term": ["{subject}: 용어집의 번역어는 ‘{expected}’입니다."],
  "avoided-term": ["{found}: 용어집에서 ‘{subject}’의 번역어로 쓰지 않기로 한 말입니다."],
  numbers: [
    "{subject}: 원문의 숫자가 그대로 있는지 확인하세요.",
    "{found}: 원문에 있는 숫자인지 확인하세요.",
  ],
  untranslated: [
    "{found}: 번역되지 않은 영어가 있습니다.",
    "{subject}: 영어로 남겨 둘 말인지 확인하세요.",
    "한국어로 번역되지 않았습니다.",
  ],
  omission: ["원문의 일부가 빠졌을 수 있습니다."],
  addition: ["원문에 없는 내용이 있을 수 있습니다."],
  chatter: [
    "{found}: 번역이 아니라 덧붙인 말로 보입니다.",
    "번역이 아니라 질문에 답한 것으로 보입니다.",
  ],
  repetition: ["같은 말이 되풀이됩니다."],
  script: ["{found}: 원문에 없는 문자입니다. 한글로 쓰세요."],
  register: ["{found}: 이 사이트의 문체는 {expected}입니다."],
  pronoun: ["{found}: 주어를 빼거나 ‘여러분’으로 쓰세요."],
  particle: ["{found}: 앞말에 맞는 조사를 쓰세요."],
};

const FIELD = /\{(\w+)\}/g;
const filled = (template, values) => template.replace(FIELD, (_, name) => values[name]);

const inLanguage = ([english, korean]) => (LANGUAGE === "ko" ? korean : english);

export const say = (key, values = {}) => filled(inLanguage(STRINGS[key]), values);

export const sayTrouble = (kind, problem) => filled(inLanguage(TROUBLES[kind]), { problem });

export function sayFault(fault) {
  const fits = (template) => [...template.matchAll(FIELD)].every(([, name]) => fault[name]);
  const korean = KOREAN_FAULTS[fault.rule]?.find(fits);
  if (korean && LANGUAGE === "ko") return filled(korean, fault);
  const sentence = fault.message.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return `${sentence}.`;
}
