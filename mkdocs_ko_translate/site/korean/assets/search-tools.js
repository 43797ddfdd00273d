// Small helpers that the parts of the search share.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const greatest = (list, value) => list.reduce((best, item) => Math.max(best, value(item)), 0);
const swapping = (letters, others) => (letter) => others[letters.indexOf(letter)] ?? letter;

/** Give a map's value for a key, which becomes `fresh` if it has none. */
function valueIn(map, key, fresh) {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key);
}

/** Give the items by key. An item may have several keys. */
function groupedBy(items, keysOfItem) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOfItem(item)) valueIn(groups, key, []).push(item);
  }
  return groups;
}

/** Give a function that works each of its answers out once. */
function remembered(work) {
  const answers = new Map();
  return (key) => {
    if (!answers.has(key)) answers.set(key, work(key));
    return answers.get(key);
  };
}
