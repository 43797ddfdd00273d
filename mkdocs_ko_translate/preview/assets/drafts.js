// What has been typed and not saved. A draft outlasts its tab, and a change to its English.

const SIMILAR = 0.4;

/** A draft begins as the card's own Korean, and remembers which that was. */
export function draftFor(card, cards) {
  const { id, page, kind, english, korean } = card;
  const draft = { id, page, kind, english, korean, original: korean, address: location.pathname };
  return withLookalikes(draft, cards);
}

/** Put a draft among the others, unless there is nothing in it to lose. */
export function withDraft(drafts, draft) {
  const hasChoices = draft.waived || draft.everywhere || draft.earlierEnglish;
  if (draft.korean === draft.original && !hasChoices) return withoutDraft(drafts, draft.id);
  return { ...drafts, [draft.id]: draft };
}

export function withoutDraft(drafts, id) {
  const { [id]: _, ...others } = drafts;
  return others;
}

/** Move each draft whose English was reworded to the card that took its place. */
export function followEnglish(drafts, cards, page) {
  const moves = new Map();
  // Of any other page, the cards show no more than the title.
  for (const draft of Object.values(drafts).filter((each) => [page, ""].includes(each.page))) {
    if (cards.has(draft.id)) {
      drafts = withDraft(drafts, withLookalikes(draft, cards));
      continue;
    }
    const heir = similarCards(draft, cards).find((card) => !drafts[card.id] && isHeir(card, draft));
    if (!heir) continue;
    drafts = withDraft(withoutDraft(drafts, draft.id), {
      ...draftFor(heir, cards),
      korean: draft.korean,
      // A person's Korean that the reviewer has not seen is a conflict, to be shown as one.
      original: heir.state === "reviewed" ? draft.original : heir.korean,
      earlierEnglish: draft.earlierEnglish ?? draft.english,
    });
    moves.set(draft.id, heir.id);
  }
  return { drafts, moves };
}

/** Note the like text that stands beside the draft's English, so as never to take it for that. */
function withLookalikes(draft, cards) {
  const others = similarCards(draft, cards).filter((card) => card.id !== draft.id);
  return { ...draft, lookalikes: others.map((card) => card.english) };
}

function isHeir({ english }, draft) {
  const toDraft = likeness(english, draft.english);
  return draft.lookalikes.every((other) => likeness(english, other) < toDraft);
}

/** List the cards of the draft's page that have many of its words, the likest first. */
function similarCards(draft, cards) {
  const toDraft = (card) => likeness(card.english, draft.english);
  return [...cards.values()]
    .filter((card) => card.page === draft.page && card.kind === draft.kind)
    .filter((card) => toDraft(card) > SIMILAR)
    .sort((one, other) => toDraft(other) - toDraft(one));
}

/** Give the share of their words that two texts have in common. */
function likeness(...texts) {
  const [one, other] = texts.map((text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu)));
  const shared = [...one].filter((word) => other.has(word));
  return (2 * shared.length) / (one.size + other.size);
}
