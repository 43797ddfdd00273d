// Put an outcome or a trouble into words, as nodes.

import { LANGUAGE } from "../../review/assets/common/basics.js";
import { withCode } from "../../review/assets/common/dom.js";
import { element } from "./dom.js";
import { say, sayTrouble } from "./strings.js";

export function showOutcome(answer) {
  if (answer.problem) return showTrouble({ kind: "request", ...answer });
  const { page, english } = answer.what ?? {};
  const what = say(english ? "savedText" : "savedPage", {
    page: page || say("navigation"),
    english,
  });
  return withCode(say(answer.outcome, { ...answer, what }));
}

/** The server's words are English. In Korean they are folded away under what they mean. */
export function showTrouble({ kind, problem }) {
  const meaning = withCode(sayTrouble(kind, problem));
  if (LANGUAGE === "en") return meaning;
  const summary = element("summary", "summary", {}, say("details"));
  const words = element("span", "words", { lang: "en" }, ...withCode(problem));
  return [...meaning, " ", element("details", "details", {}, summary, words)];
}
