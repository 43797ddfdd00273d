"""A built site on a loopback host, and its search box as a reader uses it."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def hosted(root, folder="site"):
    """Serve `root`, so that the site is under a sub-path, with one 404.html as on GitHub Pages."""

    class Handler(SimpleHTTPRequestHandler):
        def send_error(self, code, *_):
            if "favicon" not in self.path:
                server.not_found.append(self.path)
            page = root / folder / "404.html"
            content = page.read_bytes() if page.exists() else b""
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
    server.not_found, server.url = [], f"http://127.0.0.1:{server.server_port}/{folder}/"
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def follow_from_section(link, section):
    """Scroll and click in one step: on a busy machine, instant navigation may scroll to the top."""
    link.click(trial=True)
    link.evaluate(
        """(link, id) => {
          document.getElementById(id).scrollIntoView({ behavior: "instant" });
          link.click();
        }""",
        section,
    )


# Tells when the theme's worker is ready and has answered. The results are read from the page.
_WATCH_WORKER = """
window.Worker = class extends Worker {
  pending = 0;  // Zensical asks by itself too: once at the start, and for more results
  postMessage(message) {
    if (message.type === 2) this.pending++;
    super.postMessage(message);
  }
  constructor(...options) {
    super(...options);
    this.addEventListener("error", () => window.onAnswer?.(false));
    this.addEventListener("message", ({ data }) => setTimeout(() => {
      if (data.allowSearch || data.type === 1) window.searchIsReady = true;
      if (data.results || (data.type === 3 && !--this.pending)) window.onAnswer?.(true);
    }));
  }
};
"""
_SEARCH = """async (input, query) => {
  const isAnswered = await new Promise((resolve) => {
    window.onAnswer = resolve;
    setTimeout(resolve, 60_000, false);
    input.value = input.value === query ? `${query} ` : query;  // Material ignores a repeat
    input.dispatchEvent(new KeyboardEvent(input.role === "combobox" ? "input" : "keyup"));
  });
  if (!isAnswered) return [];
  const links = ".md-search-result__item > a:first-child, #mkdocs-search-results a, a[role=option]";
  return [...input.getRootNode().querySelectorAll(links)].map((link) => link.href);
}"""


class SearchBox:
    def __init__(self, tab, home, theme):
        tab.add_init_script(_WATCH_WORKER)
        tab.goto(f"{home}search.html" if theme == "readthedocs" else home, wait_until="networkidle")
        tab.wait_for_function("window.searchIsReady", timeout=120_000)
        if theme == "zensical":
            tab.locator(".md-search__button").click()
        self._input = tab.locator(
            "[data-md-component=search-query], #mkdocs-search-query, input[role=combobox]"
        )

    def search(self, query):
        """Give the address of each result that the theme lists."""
        return self._input.evaluate(_SEARCH, query)
