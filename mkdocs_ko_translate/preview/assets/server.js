// All that the page says to the preview's server.

import { Client } from "../../review/assets/common/client.js";

const ASK_AGAIN_AFTER_MS = 1000;

export class Server extends Client {
  #data;
  #signal;
  #wasUnreachable = false;

  constructor(data, signal) {
    const [run] = data.version[0].split("-");
    super({ folder: data.folder, token: data.token, run });
    this.#data = data;
    this.#signal = signal;
  }

  /** The address of the review page for the whole site. */
  get reviewPage() {
    return `${this.#data.folder}review/`;
  }

  async post(action, body) {
    const answer = await super.post(action, body);
    if (answer.outcome === "unreachable") this.#wasUnreachable = true;
    return answer;
  }

  /** Call `onNews` whenever the server has some, until the page is left. */
  async follow(seen, onNews) {
    let { version } = this.#data;
    while (!this.#signal.aborted) {
      // A question that has seen nothing is answered at once, which tells that the server is back.
      const news = await this.#awaitNews(version, this.#wasUnreachable ? "" : seen);
      if (!news || this.#signal.aborted) continue;
      const isRebuilt = news.version[0] !== version[0];
      const isBack = this.#wasUnreachable;
      this.#wasUnreachable = false;
      version = news.version;
      seen = news.view.digest;
      onNews({ ...news, isRebuilt, isBack });
    }
  }

  // Hidden tabs let go of their connection, of which a browser has only a few.
  async #awaitNews(version, seen) {
    const turn = new AbortController();
    const signal = AbortSignal.any([this.#signal, turn.signal]);
    document.addEventListener("visibilitychange", () => turn.abort(), { signal });
    const query = new URLSearchParams({ path: this.#data.path, version: version.join(" "), seen });
    const ask = () => fetch(`${this.#data.folder}news?${query}`, { signal }).then((r) => r.json());
    const news = document.hidden ? null : await ask().catch(() => null);
    if (!news && !signal.aborted) {
      await new Promise((resume) => {
        setTimeout(resume, ASK_AGAIN_AFTER_MS);
        signal.addEventListener("abort", resume);
      });
    }
    turn.abort();
    return news;
  }
}
