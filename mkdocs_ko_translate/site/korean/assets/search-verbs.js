// Verbs and adjectives. Two words are forms of one if they may have the same stem. All is in keys,
// since an ending often begins inside a syllable: 내보낸 is 내보내 and ㄴ.

/** Give a test for these endings. They are patterns, whose syllables are turned into keys. */
function endingsIn(list) {
  const pattern = new RegExp(`^(?:${keysOf(anyOf(list))})$`);
  return (keys) => pattern.test(keys);
}

// A stem loses its ㄹ before these: 만드는, 만듭니다, 만드세요, 만들.
const DROPS_L = /^(?:[ㄴㅂㅅ]|ㄹ(?![ㅏ-ㅣ]))/;

// Each kind of ending, with the ways in which a stem changes before it: what it ends in then, what
// it ended in, and before which of the endings, if not all.
const CONJUGATIONS = [
  {
    endings: endingsIn(`다(고|가|는|며|면)? 고(자|요|도|서)? 지(만|요|는|도)? 기(${PARTICLES}|전|전에|위해){0,3} 게(요)? 도록 자마자
      거나 든(지)? 던 더라.* 겠.* 습니.* 는(지.*|데.*|다.*|가.*|것.*|게|법|방법)? 나(요)? 죠 곤 듯(이)? 느냐.*`),
    changes: [[/$/, ""], [/(?<=[ㅏ-ㅣ])$/, "ㄹ", DROPS_L]],
  },
  {
    endings: endingsIn(`ㄴ(다(고|는|면|며)?|지|데|가|가요)? ㄹ(까|까요|게요|래요|지|수록|때|수)? ㅁ(${PARTICLES})? ㅂ니.* ㅂ시다 면(서|서도)? 며
      려(고|면|는|던|다|하).* 니(까)? 므로 세요 시(면|고|는|려|기|겠).* 십(시오|니다|니까) 셔(서|야|도|요) 셨.*`),
    changes: [
      [/(?<=[ㅏ-ㅣㄹ])$/, ""], // 보내면, 만들면
      [/(?<=[ㅏ-ㅣ])$/, "ㄹ", DROPS_L],
      [/(?<=[ㄱ-ㅎ])(?<![ㅏ-ㅣ]ㄹ)ㅇㅡ$/, ""], // 읽으면
      [/ㄹㅇㅡ$/, "ㄷ"], // 들으면
      [/(?<=[ㅏ-ㅣ])ㅇㅡ$/, "ㅅ"], // 지으면
      [/(?<=[ㅏ-ㅣ])ㅇㅜ$/, "ㅂ"], // 도우면
      [/(?<=...[ㅏㅑㅓ])$/, "ㅎ"], // 빨간
    ],
  },
  {
    endings: endingsIn("(서(는|도)?|도|야(만|지|하.*|할|합.*)?|요|라|ㅆ[ㄱ-ㅎ].*)?"),
    changes: [
      [/ㅇ[ㅏㅓ]$/, ""], // 읽어, 바뀌어
      [/(?<=[ㄱ-ㅎ][ㅏㅐㅓㅔㅕ])(?<!ㅇ[ㅏㅓ]|ㅎㅏ)$/, ""], // 보내, 켜
      [/(?<=ㅗ)[ㅏㅐ]$|(?<=ㅜ)ㅓ$/, ""], // 가져와, 바꿔
      [/ㅗㅐ$/, "ㅗㅣ"], // 돼
      [/ㅕ$/, "ㅣ"], // 숨겨
      [/ㅎㅐ$|ㅎㅏㅇㅕ$/, "ㅎㅏ"], // 정해, 정하여
      [/(?<=[ㄱ-ㅎ])(?<!ㅇ)[ㅏㅓ]$/, "ㅡ"], // 써, 따라
      [/(?<=ㅗㅇ)ㅏ$/, "ㅡ"], // 모아
      [/ㄹㄹ[ㅏㅓ]$|ㄹㅡㄹㅓ$/, "ㄹㅡ"], // 골라, 이르러
      [/ㄹㅇ[ㅏㅓ]$/, "ㄷ"], // 들어
      [/(?<=[ㅏ-ㅣ])ㅇ[ㅏㅓ]$/, "ㅅ"], // 지어
      [/(?<=[ㅏ-ㅣ])ㅇ(?:ㅜㅓ|ㅗㅏ)$/, "ㅂ"], // 쉬워, 도와
      [/(?<=...)ㅐ$/, "ㅏㅎ"], // 빨개
      [/(?<=...)ㅐ$/, "ㅓㅎ"], // 그래
    ],
  },
];
const ONE_PARTICLE = new RegExp(`^(?:${PARTICLES})$`);
const AFTER_GERUND = new RegExp(`(?<=.기)(?:${PARTICLES}){1,3}$`);
// No noun ends like these.
const SURE_VERB = /(?:니다|세요|려면|도록)$/;

/** Give each stem that a word may have, if it is a verb. */
function stemsOfKeys(keys, conjugations = CONJUGATIONS) {
  const stems = new Set();
  for (let cut = 2; cut <= keys.length; cut++) {
    const base = keys.slice(0, cut), ending = keys.slice(cut);
    for (const { endings, changes } of conjugations) {
      for (const [changed, original, before = /^/] of endings(ending) ? changes : []) {
        if (changed.test(base) && before.test(ending)) stems.add(base.replace(changed, original));
      }
    }
  }
  return stems;
}

// These may be written as one word with the verb before them: 만들어봅시다.
const AUXILIARIES = ["주", "보", "지", "두", "놓", "있", "내", "가", "오", "들", "버리"].map(keysOf);
const isAuxiliary = (keys) => AUXILIARIES.some((stem) => keys[0] === stem[0] && stemsOfKeys(keys).has(stem));
const WITH_AUXILIARY = [{ endings: isAuxiliary, changes: CONJUGATIONS.at(-1).changes }];

const ownStems = (word) => [...stemsOfKeys(keysOf(word))];
// 가지다 and 나가다 are no forms of 가다 and 나다.
const helpedStems = (word) => [...stemsOfKeys(keysOf(word), WITH_AUXILIARY)].filter((stem) => !/^.ㅏ$/.test(stem));

/**
 * Take a site's vocabulary, and give a function that lists the forms that it has of a verb. Each is a
 * `word`, and `isDoubtful` if it may well be another word's.
 */
function verbFinder({ words, isNoun }) {
  // 파일 is no form of 파이다, nor 이름의 of 이르다. But 여는 and 내보내기를 are verbs on any site.
  const nounsIn = (word) => [word, ...withoutEndings(word)].filter(isNoun);
  const mayConjugate = (word, noun) => noun.endsWith("기") || (noun.length === 1 && /^.[은는을나요도라든]/.test(word));
  const isPlainNoun = (word) => nounsIn(word).some((noun) => !mayConjugate(word, noun));
  const mayBeVerb = (word) => !ONE_PARTICLE.test(word) && !isPlainNoun(word);
  // 처리하다 and 부분이다 are found by their nouns.
  const isOwnVerb = (stem) => !/^(?:하|되|..+(?:하|되|시키))$/.test(stem) && !(stem.length > 2 && isNoun(stem.replace(/이$/, "")));
  const byInitial = groupedBy(words, (word) => [keysOf(word[0])[0]]);
  const byStem = remembered((initial) => {
    return groupedBy(byInitial.get(initial)?.filter(mayBeVerb) ?? [], (word) => new Set([...ownStems(word), ...helpedStems(word)]));
  });
  const formsWith = (stem) => byStem(stem[0]).get(stem) ?? [];
  // A form that may be a noun with a particle says little.
  const evidenceFor = remembered((stem) => sum(formsWith(stem).map((word) => (nounsIn(word).length ? 0.1 : 1))));

  function isDoubtful(word, stem) {
    const stems = ownStems(word);
    if (!stems.includes(stem)) return true; // 이루어지다 is nearly a verb of its own
    if (stems.some((other) => evidenceFor(other) > evidenceFor(stem))) return true; // 따라 is seldom 따다
    return nounsIn(word).some((noun) => keysOf(noun) !== stem + keysOf("기")); // 키는 is seldom 키다
  }

  /** Of 여 and 열, 여는 has the stem that explains more of the site's words. */
  function familyOf(stems) {
    const largest = greatest(stems, evidenceFor);
    const best = stems.filter((stem) => evidenceFor(stem) === largest);
    if (!best.every((stem) => isOwnVerb(composed(stem)))) return [];
    return best.flatMap((stem) => formsWith(stem).map((word) => ({ word, isDoubtful: isDoubtful(word, stem) })));
  }

  return (word) => {
    if (!mayBeVerb(word)) return [];
    const own = familyOf(ownStems(word));
    const family = own.length ? own : familyOf(helpedStems(word));
    const mayBeNoun = nounsIn(word).some((noun) => word.length - noun.length < 2);
    if (mayBeNoun && !family.some((form) => SURE_VERB.test(form.word))) return [];
    return family.map((form) => ({ ...form, word: form.word.replace(AFTER_GERUND, "") })).filter((form) => form.word !== word);
  };
}
