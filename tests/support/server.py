"""A real `mkdocs serve`, on a free port."""

import signal
import socket
import threading
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.support.site import IS_WINDOWS, wait_for

expect.set_options(timeout=20_000)  # a page may have to wait for a build on a busy machine


class Server:
    def __init__(self, site, *options, host="127.0.0.1", root=""):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self.lines = f"http://127.0.0.1:{port}/{root}", []
        self.process = site.start("mkdocs", "serve", "-a", f"{host}:{port}", *options)
        threading.Thread(target=lambda: self.lines.extend(self.process.stdout), daemon=True).start()

    def count(self, words):
        return sum(words in line for line in self.lines)

    def get(self, path="ko/"):
        try:
            return httpx.get(self.url + path, timeout=60, trust_env=False).raise_for_status().text
        except httpx.ConnectError:
            assert self.process.poll() is None, "".join(self.lines)
            return ""


@contextmanager
def serving(site, *options, **where):
    server = Server(site, *options, **where)
    try:
        wait_for(lambda: server.get(""))
        yield server
        if not IS_WINDOWS:
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 0, "".join(server.lines)
        assert not server.count("Traceback"), "".join(server.lines)
    finally:
        server.process.kill()
        print("".join(server.lines))
