// The reviewer's work, kept by the browser. Each piece has its own key, so two tabs lose nothing.

export class WorkStorage {
  #prefix;
  /** True once the browser has refused to read or write. */
  hasFailed = false;

  constructor(name) {
    this.#prefix = `ko-translate-review ${JSON.stringify(name)} `;
    this.write("probe", {});
    this.write("probe", undefined);
  }

  readAll() {
    const pieces = new Map();
    try {
      for (const name of Object.keys(localStorage)) {
        const work = name.startsWith(this.#prefix) && parsedWork(localStorage.getItem(name));
        if (work) pieces.set(name.slice(this.#prefix.length), work);
      }
    } catch {
      this.hasFailed = true;
    }
    return pieces;
  }

  /** Undefined removes it. */
  write(key, work) {
    try {
      if (work) localStorage.setItem(this.#prefix + key, JSON.stringify(work));
      else localStorage.removeItem(this.#prefix + key);
    } catch {
      this.hasFailed = true;
    }
  }

  /** Call `onChange` with each key and work that another tab writes. */
  follow(onChange) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.#prefix)) {
        onChange(key.slice(this.#prefix.length), parsedWork(newValue));
      }
    });
  }
}

function parsedWork(json) {
  try {
    const work = JSON.parse(json);
    const texts = [work.address, work.page, work.english, work.seen, work.korean];
    const isWhole = texts.every((text) => typeof text === "string") && Array.isArray(work.waived);
    return isWhole ? work : undefined;
  } catch {
    return undefined;
  }
}
