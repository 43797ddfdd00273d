// Make code and link targets hard to damage by accident: in the text box each acts as one piece.

import { spansOf } from "../../review/assets/common/basics.js";

/** `pieces()` lists the protected strings. `onRefusal` is called when an edit is turned down. */
export function guard(box, pieces, onRefusal) {
  const spans = () => pieces().flatMap((piece) => spansOf(piece, box.value));
  const around = (at) => spans().find(([start, end]) => start < at && at < end);

  box.addEventListener("beforeinput", (event) => {
    if (!event.cancelable || event.inputType.startsWith("history")) return;
    const { selectionStart: start, selectionEnd: end } = box;
    if (start === end && event.inputType.startsWith("delete")) {
      const [from, to] = reach(box.value, start, event.inputType);
      const hit = spans().find(([first, last]) => first < to && from < last);
      if (!hit) return;
      // The first press selects the piece, and only a second one deletes it.
      box.setSelectionRange(Math.min(hit[0], start), Math.max(hit[1], start));
    } else if (around(start) || around(end)) {
      if (start < end) box.setSelectionRange(around(start)?.[0] ?? start, around(end)?.[1] ?? end);
    } else {
      return;
    }
    event.preventDefault();
    onRefusal();
  });

  // What an input method composes cannot be turned down, so it is led to just after the piece.
  box.addEventListener("compositionstart", () => {
    const piece = around(box.selectionEnd) ?? around(box.selectionStart);
    if (piece) box.setSelectionRange(piece[1], piece[1]);
  });
}

/** Say how far a deletion at the caret goes: by a letter, a word or a line. */
function reach(text, caret, inputType) {
  const isBackward = inputType.endsWith("Backward");
  const [before, after] = [text.slice(0, caret), text.slice(caret)];
  let length = isBackward ? before.length : after.length;
  if (inputType.startsWith("deleteContent")) length = 1;
  if (inputType.startsWith("deleteWord")) {
    const word = isBackward ? /[\p{L}\p{N}]*[^\p{L}\p{N}]*$/u : /^[^\p{L}\p{N}]*[\p{L}\p{N}]*/u;
    length = (isBackward ? before : after).match(word)[0].length;
  }
  return isBackward ? [caret - length, caret] : [caret, caret + length];
}
