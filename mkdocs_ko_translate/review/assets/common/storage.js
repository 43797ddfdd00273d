// The browser's storage, which may be switched off or full.

/** One value. `storage` is "localStorage" or "sessionStorage". */
export function stored(storage, name, fallback) {
  const key = `ko-translate-${name}`;
  return {
    get() {
      return readJson(storage, key) ?? fallback;
    },
    set(value) {
      fallback = value;
      writeJson(storage, key, value);
    },
  };
}

/**
 * Values that several tabs share. A tab hears of another's change only after a while, so each value
 * has its own key, and a tab writes only those that it has changed itself.
 */
export class SharedValues {
  #prefix;
  /** What the browser would not take. It lasts as long as the page. */
  #refused = new Map();

  constructor(prefix) {
    this.#prefix = prefix;
  }

  get hasRefused() {
    return this.#refused.size > 0;
  }

  /** Give a map of every value by its name. */
  readAll() {
    const names = localKeys().filter((key) => key.startsWith(this.#prefix)).map(this.#nameOf);
    const pairs = [...names, ...this.#refused.keys()].map((name) => [name, this.#read(name)]);
    return new Map(pairs.filter(([, value]) => value));
  }

  /** Undefined removes it. */
  write(name, value) {
    const isWritten = writeJson("localStorage", this.#prefix + name, value);
    if (isWritten || !value) this.#refused.delete(name);
    else this.#refused.set(name, value);
  }

  /** Call `onChange` with each name that another tab writes, and the value that it has by now. */
  follow(onChange, signal) {
    const listener = ({ key }) => {
      if (!key?.startsWith(this.#prefix)) return;
      const name = this.#nameOf(key);
      onChange(name, this.#read(name));
    };
    addEventListener("storage", listener, { signal });
  }

  #nameOf = (key) => key.slice(this.#prefix.length);

  #read(name) {
    return this.#refused.get(name) ?? readJson("localStorage", this.#prefix + name);
  }
}

export function canStore() {
  const key = "ko-translate-probe";
  return writeJson("localStorage", key, true) && writeJson("localStorage", key, undefined);
}

function localKeys() {
  try {
    return Object.keys(localStorage).sort();
  } catch {
    return [];
  }
}

function readJson(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Say whether it worked. */
function writeJson(storage, key, value) {
  try {
    if (value === undefined) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
