// Verbs and adjectives. Two words are forms of one if they may have the same stem. All is in keys,
// since an ending often begins inside a syllable: 내보낸 is 내보내 and ㄴ.

/** Give a pattern for any of these endings. They are patterns, whose syllables are turned into keys. */
const endingsIn = (list) => new RegExp(`^(?:${keysOf(anyOf(list))})$`);
/** Give a pattern for a stem that ends in any of these. */
const stemsIn = (list) => new RegExp(`(?:${keysOf(anyOf(list))})$`);

// A stem loses its ㄹ before these: 만드는, 만듭니다, 만드세요, 만들.
const DROPS_L = /^(?:[ㄴㅂㅅ]|ㄹ(?![ㅏ-ㅣ]))/;
// Few stems are irregular in ㄷ, ㅅ or ㅎ, and few are regular in ㅂ.
const IRREGULAR_D = stemsIn("걷 긷 깨닫 내닫 치닫 듣 묻 붇 싣 일컫");
const IRREGULAR_S = stemsIn("긋 낫 붓 잇 잣 젓 짓");
const IRREGULAR_H = stemsIn("그렇 이렇 저렇 어떻 아무렇 갛 겋 랗 맣 멓 얗 옇 누렇 퍼렇");
const IRREGULAR_B = new RegExp(`ㅂ$(?<!${stemsIn("꼽 뽑 씹 업 입 잡 접 좁 집").source})`);
// Few stems are one syllable with no final. The copula 이 is left out, as it ends any noun.
const OPEN_STEMS = new Set([..."가까나따사싸자짜차타파하개깨내대때매배빼새재째채캐패데떼메베세서켜펴꼬보쏘오쪼괴되뵈쐬죄쬐꾸두쑤주추푸뀌뛰쉬쥐튀휘끄뜨쓰크트띄희끼비삐지찌치피"].map(keysOf));
// What ends like this has its ending already: 숨겨, 읽어, 가져와, 바꿔, 정해, 골라, 읽었.
const CONJUGATED = /(?:ㅕ|ㅇ[ㅏㅓ]|ㅗ[ㅏㅐ]|ㅜㅓ|ㅎㅐ|(?<!ㄴㅗ)ㄹㄹ[ㅏㅓ]|[^ㅣ]ㅆ)$/;
const isStem = (keys) => (/^.[ㅏ-ㅣ]+$/.test(keys) ? OPEN_STEMS.has(keys) : !CONJUGATED.test(keys));

// The ways in which a stem changes before 아 or 어. A change has what the stem `ends` in then, and what it
// `was`. It may hold `only` for some stems, or only `before` some endings.
const CONTRACTIONS = [
  { ends: /ㅇ[ㅏㅓ]$/, was: "" }, // 읽어, 바뀌어
  { ends: /(?<=[ㄱ-ㅎ][ㅏㅐㅓㅔㅕ])(?<!ㅎㅏ)$/, was: "" }, // 보내, 켜
  { ends: /(?<=ㅗ)[ㅏㅐ]$|(?<=ㅜ)ㅓ$/, was: "" }, // 가져와, 바꿔
  { ends: /ㅗㅐ$/, was: "ㅗㅣ" }, // 돼
  { ends: /ㅕ$/, was: "ㅣ" }, // 숨겨
  { ends: /ㅎㅐ$|ㅎㅏㅇㅕ$/, was: "ㅎㅏ" }, // 정해, 정하여
  { ends: /(?<=[ㄱ-ㅎ])(?<!ㅇ)[ㅏㅓ]$|(?<=ㅗㅇ)ㅏ$/, was: "ㅡ" }, // 써, 따라, 모아
  { ends: /ㄹㄹ[ㅏㅓ]$|ㄹㅡㄹㅓ$/, was: "ㄹㅡ" }, // 골라, 이르러
  { ends: /(?<=^ㅍ)ㅓ$/, was: "ㅜ" }, // 퍼
  { ends: /ㄹㅇ[ㅏㅓ]$/, was: "ㄷ", only: IRREGULAR_D }, // 들어
  { ends: /ㅇ[ㅏㅓ]$/, was: "ㅅ", only: IRREGULAR_S }, // 지어
  { ends: /(?<=[ㅏ-ㅣ])ㅇ(?:ㅜㅓ|ㅗㅏ)$/, was: "ㅂ", only: IRREGULAR_B }, // 쉬워, 도와
  { ends: /ㅐ$/, was: "ㅏㅎ", only: IRREGULAR_H }, // 빨개
  { ends: /[ㅐㅔ]$/, was: "ㅓㅎ", only: IRREGULAR_H }, // 그래, 누레
];
// Each kind of ending, with the ways in which a stem changes before it.
const CONJUGATIONS = [
  {
    endings: endingsIn(`다(고|가|는|며|면|시피)? 고(자|요|도|서|는|싶.*)? 지(만|요|는|도)? 진 기(${PARTICLES}|전|전에|위해){0,3} 긴 길
      게(요|끔)? 도록 자(마자|면) 거나 거든(요)? 든(지)? 던 더(라|니).* 겠.* 습니.* 는(지.*|데.*|다.*|가.*|것.*|군.*|걸|게|법|방법)?
      나(요)? 네요 죠 곤 되 듯(이)? 느(냐|라).*`),
    changes: [
      { ends: /$/, was: "" },
      { ends: /(?<=[ㅏ-ㅣ])$/, was: "ㄹ", before: DROPS_L },
    ],
  },
  {
    endings: endingsIn(`ㄴ(다(고|는|면|며|거나)?|지(${PARTICLES})?|데|가|가요)? ㄹ(까|까요|게요|래요|지(라도|${PARTICLES})?|수록|때|수)? ㅁ(${PARTICLES})?
      ㅂ니.* ㅂ시다 면(서|서도)? 며 려((고|면|는|던|다|거|하).*)? 라(고|는|면) 니(까)? 므로
      세요 시(면|고|는|려|기|겠|나|다|지).* 신 실 십(시오|니다|니까) 셔(서|야|도|요) 셨.*`),
    changes: [
      { ends: /(?<=[ㅏ-ㅣㄹ])$/, was: "" }, // 보내면, 만들면
      { ends: /(?<=[ㅏ-ㅣ])$/, was: "ㄹ", before: DROPS_L },
      { ends: /(?<=[ㄱ-ㅎ])(?<![ㅏ-ㅣ]ㄹ)ㅇㅡ$/, was: "" }, // 읽으면
      { ends: /ㄹㅇㅡ$/, was: "ㄷ", only: IRREGULAR_D }, // 들으면
      { ends: /ㅇㅡ$/, was: "ㅅ", only: IRREGULAR_S }, // 지으면
      { ends: /(?<=[ㅏ-ㅣ])ㅇㅜ$/, was: "ㅂ", only: IRREGULAR_B }, // 도우면
      { ends: /$/, was: "ㅎ", only: IRREGULAR_H }, // 빨간
    ],
  },
  { endings: endingsIn("(서(는|도|만|라도|입니다)?|선|도|야(만|지|하.*|할|합.*)?|요|라|다가|ㅆ[ㄱ-ㅎ].*)?"), changes: CONTRACTIONS },
];

/** Give each stem that may have become `base` before an ending. */
function stemsBefore(base, ending, changes) {
  const stems = [];
  for (const { ends, was, only = /^/, before = /^/ } of changes) {
    if (!ends.test(base) || !before.test(ending)) continue;
    const stem = base.replace(ends, was);
    if (only.test(stem) && isStem(stem)) stems.push(stem);
  }
  return stems;
}

/** Give each way to cut some keys into a base and an ending, which may be empty. */
function* cutsOf(keys) {
  for (let cut = 2; cut <= keys.length; cut++) yield [keys.slice(0, cut), keys.slice(cut)];
}

/** Give each stem that a word may have, if it is a verb. */
function stemsOfKeys(keys) {
  const stems = [];
  for (const [base, ending] of cutsOf(keys)) {
    for (const { endings, changes } of CONJUGATIONS) {
      if (endings.test(ending)) stems.push(...stemsBefore(base, ending, changes));
    }
  }
  return [...new Set(stems)];
}

// These may be written as one word with the verb before them: 만들어봅시다.
const AUXILIARIES = "주 다주 드리 보 지 두 놓 있 내 나 가 나가 오 들 버리".split(" ").map(keysOf);
const isAuxiliary = (keys) => AUXILIARIES.some((stem) => keys[0] === stem[0] && stemsOfKeys(keys).includes(stem));

/** Give each stem that a word may have before an auxiliary. */
function stemsBeforeAuxiliary(word) {
  const stems = [];
  for (const [base, ending] of cutsOf(keysOf(word))) {
    if (isAuxiliary(ending)) stems.push(...stemsBefore(base, ending, CONTRACTIONS));
  }
  // 가지다 and 나가다 are no forms of 가다 and 나다.
  return stems.filter((stem) => !/^.ㅏ$/.test(stem));
}

const ONE_PARTICLE = new RegExp(`^(?:${PARTICLES})$`);
const AFTER_GERUND = new RegExp(`(?<=.기)(?:${PARTICLES}){1,3}$`);
// These take particles as nouns do: 읽기를, 읽는지를.
const CLAUSE = /(?:ㄱㅣ|[ㄴㄹ]ㅈㅣ)$/;
// Many other words look like a form of one syllable, or with these endings: 덜, 도움, 단지, 달려, 적어도.
const LOOKALIKE = endingsIn(`...? .*ㅁ(${PARTICLES})? .*지 .*려 .*(ㅏ|ㅓ)도`);
// How much a form says for its verb. With an auxiliary it is nearly a verb of its own: 이루어지다.
const EVIDENCE = { plain: 1, withAuxiliary: 0.3, lookalike: 0.1 };

/**
 * Take a site's vocabulary, and give a function that lists the forms that it has of a verb. Each is a
 * `word`, with the `certainty` that it is this verb's, from 0 to 1.
 */
function verbFinder({ words, sectionCounts, isNoun }) {
  const ownStems = remembered((word) => stemsOfKeys(keysOf(word)));
  const allStems = remembered((word) => [...new Set([...ownStems(word), ...stemsBeforeAuxiliary(word)])]);
  const nounsIn = (word) => [word, ...withoutEndings(word)].filter((noun) => isNoun(noun) && !CLAUSE.test(keysOf(noun)));

  /** 파일 is no form of 파이다, nor 이름의 of 이르다. But 여는 and 고를 are verbs on any site. */
  function mayBeVerb(word) {
    if (ONE_PARTICLE.test(word)) return false;
    return nounsIn(word).every((noun) => noun.length === 1 && noun !== word);
  }

  /** 더는 may be 덜다, but is rather 더 with a particle. */
  const isLookalike = remembered((word) => {
    if (LOOKALIKE.test(keysOf(word)) || nounsIn(word).length) return true;
    return sectionCounts.has(word[0]) && withoutEndings(word).includes(word[0]);
  });

  const byInitial = groupedBy(words, (word) => [keysOf(word[0])[0]]);
  const byStem = remembered((initial) => groupedBy((byInitial.get(initial) ?? []).filter(mayBeVerb), allStems));
  const formsWith = (stem) => byStem(stem[0]).get(stem) ?? [];

  function evidenceIn(word, stem) {
    if (!ownStems(word).includes(stem)) return EVIDENCE.withAuxiliary;
    return isLookalike(word) ? EVIDENCE.lookalike : EVIDENCE.plain;
  }
  const evidenceFor = (stem, forms = formsWith(stem)) => sum(forms.map((word) => evidenceIn(word, stem)));

  /** Weigh a stem against a rival, by the forms that only one of them has: 주고 says that 주는 is seldom 줄다. */
  function oddsAgainst(stem, rival) {
    const onlyOf = (one, other) => formsWith(one).filter((word) => ownStems(word).includes(one) && !allStems(word).includes(other));
    const evidence = (one, other) => EVIDENCE.lookalike + evidenceFor(one, onlyOf(one, other));
    return evidence(stem, rival) / evidence(rival, stem);
  }
  const oddsOf = remembered((stem) => remembered((rival) => oddsAgainst(stem, rival)));

  function certaintyOf(word, stem) {
    const isOwn = ownStems(word).includes(stem);
    const rivals = isOwn ? ownStems(word) : stemsBeforeAuxiliary(word);
    const odds = Math.min(...rivals.map(oddsOf(stem)));
    if (!isOwn) return odds * EVIDENCE.withAuxiliary;
    if (!isLookalike(word)) return odds;
    // One that is more common than the rest of its verb is mostly some other word.
    return odds * Math.min(1, evidenceFor(stem) / sectionCounts.get(word) / 2);
  }

  /** 처리하다 and 부분이다 are found by their nouns. */
  function isMadeOfNoun(stem) {
    const spelled = composed(stem);
    if (/^(?:하|되|..+(?:하|되|시키))$/.test(spelled)) return true;
    return spelled.length > 2 && isNoun(spelled.replace(/이$/, ""));
  }

  /** Of 사다 and 살다, 사는 has the stem that explains more of the site's words. */
  function familyOf(stems) {
    const largest = greatest(stems, evidenceFor);
    const best = stems.filter((stem) => evidenceFor(stem) === largest);
    if (best.some(isMadeOfNoun)) return [];
    return best.flatMap((stem) => formsWith(stem).map((word) => ({ word, certainty: certaintyOf(word, stem) })));
  }

  return (typed) => {
    if (!mayBeVerb(typed)) return [];
    let family = familyOf(ownStems(typed));
    if (!family.length) family = familyOf(stemsBeforeAuxiliary(typed));
    const mayBeNoun = nounsIn(typed).length > 0;
    if (mayBeNoun && family.every(({ word }) => isLookalike(word))) return [];
    return family.map(({ word, certainty }) => ({ word: word.replace(AFTER_GERUND, ""), certainty })).filter(({ word }) => word !== typed);
  };
}
