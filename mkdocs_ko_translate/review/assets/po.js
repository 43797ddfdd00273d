// The PO file that the page saves, which `ko-translate import` merges.

export const GLOSSARY = "glossary";

const PO_HEADER = [
  "Language: ko",
  "MIME-Version: 1.0",
  "Content-Type: text/plain; charset=UTF-8",
  "Content-Transfer-Encoding: 8bit",
  "X-Ko-Translate-Review: 1",
];

/** Give Korean as the catalog stores it: on one line, and composed. */
export function tidy(korean) {
  return korean
    .replace(/\s*[\n\r\v\f\x85\u2028\u2029]\s*/g, " ")
    .replace(/[\0-\x08\x0e-\x1f]/g, "")
    .normalize("NFC")
    .trim();
}

export function poFile(pieces) {
  const header = ['msgid ""', 'msgstr ""', ...PO_HEADER.map((line) => poString(`${line}\n`))];
  return [header, ...pieces.map(poEntry)].map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function poEntry({ address, english, seen, korean, waived }) {
  return [
    ...(address === GLOSSARY ? [] : [`# seen ${jsonLine(seen)}`]),
    ...waived.map((rule) => `# ignore-${rule}`),
    `msgctxt ${poString(address)}`,
    `msgid ${poString(english)}`,
    `msgstr ${poString(msgstrOf(korean, seen))}`,
  ];
}

function msgstrOf(korean, seen) {
  if (seen && korean === seen) return seen; // an approval changes no character
  // An empty msgstr means no translation, so a fragment with no words of its own has a space.
  return tidy(korean) || " ";
}

function poString(text) {
  const escapes = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };
  return `"${text.replace(/[\n\r\t"\\]/g, (character) => escapes[character])}"`;
}

/** Some programs end a line at these characters too. */
function jsonLine(text) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\x85\u2028\u2029]/g, escape);
}
