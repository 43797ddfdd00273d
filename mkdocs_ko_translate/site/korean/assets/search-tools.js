// Small helpers that the parts of the search share.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const greatest = (list, value) => list.reduce((best, item) => Math.max(best, value(item)), 0);
const entryIn = (map, key, fresh) => map.get(key) ?? map.set(key, fresh).get(key);
const swapping = (letters, others) => (letter) => others[letters.indexOf(letter)] ?? letter;

/** Give the items by key. An item may have several keys. */
function groupedBy(items, keysOfItem) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOfItem(item)) entryIn(groups, key, []).push(item);
  }
  return groups;
}

/** Give a function that works each of its answers out once. */
function remembered(work) {
  const answers = new Map();
  return (key) => (answers.has(key) ? answers : answers.set(key, work(key))).get(key);
}
