// Requests to the preview's server, with the token that lets them change the catalog.

import { stored } from "./storage.js";

const TOKEN_PARAMETER = "ko-translate-token";

export class Client {
  #folder;
  #token;

  /** `folder` is the address of the actions, and `run` names this start of the server. */
  constructor({ folder, token, run }) {
    this.#folder = folder;
    this.#token = token || tokenFromLink(run);
  }

  get canEdit() {
    return Boolean(this.#token);
  }

  /** Ask for an action. The answer always has an `outcome`. */
  async post(action, body = {}) {
    try {
      const response = await fetch(this.#folder + action, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Ko-Translate-Token": this.#token },
        referrerPolicy: "same-origin", // under a page's `no-referrer` the Origin would be `null`
        body: JSON.stringify(body),
      });
      return await response.json();
    } catch {
      return { outcome: "unreachable" };
    }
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
