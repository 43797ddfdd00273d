// Find and replace across the site. Every place is shown before any is changed.

import { groupsOf } from "./common/basics.js";
import { fill, h } from "./common/dom.js";
import { replaceAll, setReplacing, setTick } from "./actions.js";
import { button, checkbox, field, longList, select } from "./dom.js";
import { badge, pageLabel, sides } from "./parts.js";
import { tidy } from "./po.js";
import { changeAt, isInsideWord, offsetsIn, replacedAt, soundOf } from "./replacing.js";
import { folding, isDone, koreanOf, state } from "./state.js";
import { words } from "./strings.js";

export function replaceView() {
  const options = h("div");
  const results = h("div", { id: "places" });
  const confirm = button("", replaceTicked, "button.primary");
  let places = [];

  function input(name, lang) {
    function oninput(event) {
      setReplacing({ [name]: event.target.value });
      drawPlaces();
    }
    return h("input", { type: "text", name, lang, value: state.replacing[name], oninput });
  }

  function drawPlaces() {
    places = findPlaces();
    const reviewed = places.filter((place) => isDone(place.row));
    const others = places.filter((place) => !isDone(place.row));
    const element = (place) => placeElement(place, refresh);
    const group = (id, title, alike) =>
      alike.length > 0 && h("section", { id }, h("h2", null, title), longList(alike, element));
    fill(options, soundChoice(drawPlaces), termOffer());
    fill(
      results,
      group("reviewed-places", words.reviewedPlaces(reviewed.length), reviewed),
      group("other-places", words.otherPlaces(others.length), others),
      !places.length && state.replacing.wanted && h("p.faint", null, words.none),
    );
    refresh();
  }

  function refresh() {
    const ticked = places.filter(isTicked);
    const { wanted, replacement, sound } = requested();
    confirm.textContent = words.replace(ticked.length);
    const isChange = replacement && sound && replacement !== wanted;
    confirm.disabled = state.isWriting || !ticked.length || !isChange;
  }

  function replaceTicked() {
    // Another tab may have changed a text since its places were shown.
    if (places.some((place) => place.korean !== koreanOf(place.row))) return drawPlaces();
    const texts = new Map();
    for (const [row, own] of groupsOf(places.filter(isTicked), (place) => place.row)) {
      const offsets = own.map((place) => place.offset);
      texts.set(row, replacedAt(koreanOf(row), offsets, requested(), state.data.particles));
    }
    return replaceAll(texts, state.replacing.addsTerm && !knownTerm() && requestedTerm());
  }

  const element = h(
    "div.report",
    null,
    h(
      "div.fields",
      null,
      field(words.find, input("wanted", "ko")),
      field(words.replaceWith, input("replacement", "ko")),
      field(words.whereEnglish, input("english", "en")),
    ),
    options,
    h("p.confirm", null, confirm, h("span.faint", null, words.aboutReplacing)),
    results,
  );
  drawPlaces();
  return { element, refresh };
}

function requested() {
  const replacement = tidy(state.replacing.replacement);
  const sound = soundOf(replacement, state.data.particles) ?? state.replacing.sound;
  return { wanted: tidy(state.replacing.wanted), replacement, sound };
}

function requestedTerm() {
  const term = { english: tidy(state.replacing.english), korean: requested().replacement };
  return term.english && term.korean ? term : null;
}

function knownTerm() {
  const english = folding(tidy(state.replacing.english));
  return state.data.terms.find((term) => folding(term.english) === english);
}

function findPlaces() {
  const { wanted } = requested();
  const english = folding(tidy(state.replacing.english));
  const places = [];
  for (const row of state.rows.values()) {
    const korean = koreanOf(row);
    const offsets = offsetsIn(korean, wanted, row.markup);
    if (offsets.length && row.english.toLowerCase().includes(english)) {
      places.push(...offsets.map((offset) => ({ row, korean, offset, name: row.key + offset })));
    }
  }
  return places;
}

function isTicked({ name, korean, offset }) {
  return state.ticks.get(name) ?? !isInsideWord(korean, offset);
}

function placeElement(place, onTick) {
  const { row, korean, offset } = place;
  const { start, end, text } = changeAt(korean, offset, requested(), state.data.particles);
  const old = korean.slice(start, end);
  const change = requested().replacement
    ? [h("del", null, old), h("ins", null, text)]
    : h("mark", null, old);
  const tick = checkbox(pageLabel(row.page), isTicked(place), (isOn) => {
    setTick(place.name, isOn);
    onTick();
  });
  return h(
    "article.row",
    null,
    h("header", null, tick, isInsideWord(korean, offset) && badge(words.insideWord, "warning")),
    sides(row.english, [korean.slice(0, start), change, korean.slice(end)]),
  );
}

/** Only the reviewer knows how a word in Latin letters is read. */
function soundChoice(onChoose) {
  const { replacement } = requested();
  if (!replacement || soundOf(replacement, state.data.particles)) return null;
  const { forms, sounds } = state.data.particles;
  const example = (sound) => `${replacement}${forms.를[sound]}, ${replacement}${forms.로[sound]}`;
  const choices = [["", "…"], ...[...new Set(sounds)].map((sound) => [sound, example(sound)])];
  const choice = select("sound", choices, state.replacing.sound, (sound) => {
    setReplacing({ sound });
    onChoose();
    document.querySelector("select[name=sound]").focus();
  });
  return h("div.fields.narrow", null, field(words.whichParticles, choice));
}

function termOffer() {
  const known = knownTerm();
  if (known) {
    return h("p.alert", null, words.termKnown(known.english, known.korean || known.english));
  }
  const term = requestedTerm();
  if (!term) return h("p.faint", null, words.termHint);
  const label = words.addTerm(term.english, term.korean);
  return checkbox(label, state.replacing.addsTerm, (addsTerm) => setReplacing({ addsTerm }));
}
