// All that the page says to the preview's server.

import { stored } from "./storage.js";

const TOKEN_PARAMETER = "ko-translate-token";

export class Server {
  #data;
  #signal;
  #token;
  #wasUnreachable = false;

  constructor(data, signal) {
    this.#data = data;
    this.#signal = signal;
    this.#token = data.token || tokenFromLink(data.version[0].split("-")[0]);
  }

  get canEdit() {
    return Boolean(this.#token);
  }

  /** The address of the review page for the whole site. */
  get reviewPage() {
    const needsToken = this.#token && !this.#data.token;
    return `${this.#data.folder}review/${needsToken ? `?${TOKEN_PARAMETER}=${this.#token}` : ""}`;
  }

  /** Ask for an action. The answer always has an `outcome`. */
  async post(action, body = {}) {
    try {
      const response = await fetch(this.#data.folder + action, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Ko-Translate-Token": this.#token },
        referrerPolicy: "same-origin", // under a page's `no-referrer` the Origin would be `null`
        body: JSON.stringify(body),
      });
      return await response.json();
    } catch {
      this.#wasUnreachable = true;
      return { outcome: "unreachable" };
    }
  }

  /** Call `onNews` whenever the server has some, until the page is left. */
  async follow(seen, onNews) {
    let { version } = this.#data;
    while (!this.#signal.aborted) {
      // A question that has seen nothing is answered at once, which tells that the server is back.
      const news = await this.#awaitNews(version, this.#wasUnreachable ? "" : seen);
      if (!news || this.#signal.aborted) continue;
      const [isRebuilt, isBack] = [news.version[0] !== version[0], this.#wasUnreachable];
      [version, seen, this.#wasUnreachable] = [news.version, news.view.digest, false];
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
        setTimeout(resume, 1000);
        signal.addEventListener("abort", resume);
      });
    }
    turn.abort();
    return news;
  }
}

/** On a shared server the token comes once, in the link that the terminal prints. */
function tokenFromLink(run) {
  const kept = stored("localStorage", "token", {});
  const url = new URL(location);
  if (url.searchParams.has(TOKEN_PARAMETER)) {
    kept.set({ run, token: url.searchParams.get(TOKEN_PARAMETER) });
    url.searchParams.delete(TOKEN_PARAMETER);
    history.replaceState(history.state, "", url);
  }
  return kept.get().run === run ? kept.get().token : "";
}
