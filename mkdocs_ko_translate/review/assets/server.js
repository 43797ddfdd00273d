// All that the page says to the preview's server, where one has served it.

const TOKEN_PARAMETER = "ko-translate-token";

export class PreviewServer {
  #token;

  constructor({ token, run }) {
    this.#token = token || tokenFromLink(run);
  }

  get canEdit() {
    return Boolean(this.#token);
  }

  /** Ask for an action. The answer always has an `outcome`. */
  async post(action, body) {
    try {
      const response = await fetch(`../${action}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Ko-Translate-Token": this.#token },
        body: JSON.stringify(body),
      });
      return await response.json();
    } catch {
      return { outcome: "unreachable" };
    }
  }

  /** Give the site as it is now, or null. */
  data() {
    return fetch("data")
      .then((response) => response.json())
      .catch(() => null);
  }
}

/** On a shared server the token comes in the link. It lasts as long as the server's run. */
function tokenFromLink(run) {
  const url = new URL(location);
  const name = `${TOKEN_PARAMETER} ${run}`;
  const token = url.searchParams.get(TOKEN_PARAMETER) ?? "";
  try {
    if (token) sessionStorage.setItem(name, token);
    url.searchParams.delete(TOKEN_PARAMETER);
    history.replaceState(null, "", url);
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return token;
  }
}
