"""A site on disk, built and commanded as a user would."""

import gc
import logging
import os
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import polib
import yaml
from bs4 import BeautifulSoup
from click.testing import CliRunner
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from mkdocs_ko_translate.cli import cli

CASES = Path(__file__).parents[1] / "data" / "cases"
IS_WINDOWS = os.name == "nt"
STOP_SIGNALS = [] if IS_WINDOWS else [signal.SIGINT, signal.SIGKILL]
"""Ways to stop a process. Windows has neither, so it skips the tests that they parametrize."""


@dataclass
class Build:
    records: list
    is_aborted: bool

    @property
    def warnings(self):
        return [r.getMessage() for r in self.records if r.levelno >= logging.WARNING]

    @property
    def log(self):
        return "\n".join(record.getMessage() for record in self.records)


class Site:
    def __init__(self, root, model):
        self.root = root
        self.options = {"provider": "openai", "model": "test", "base_url": model.url}
        self.config = {"site_name": "Test"}
        self.plugins = []
        self.preamble = ""
        (root / "docs").mkdir(parents=True, exist_ok=True)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.root / ".draft"  # so that a running server never sees half a file
        draft.write_bytes(
            text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
        )
        return draft.replace(path)

    def page(self, text, name="index.md"):
        return self.write(f"docs/{name}", text)

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new).encode())

    def save(self):
        config = self.config | {"plugins": [*self.plugins, {"ko-translate": self.options}]}
        text = self.preamble + yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
        if not (self.root / "mkdocs.yml").exists() or self.read("mkdocs.yml") != text:
            self.write("mkdocs.yml", text.encode())

    def build(self, *, clean=True, **overrides):
        """Build in this process. Unless `clean` is off, any warning fails the test."""
        self.save()
        records = []
        handler = logging.Handler()
        handler.emit = records.append
        logger = logging.getLogger("mkdocs")
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
        result = Build(records, is_aborted=False)
        try:
            with chdir(self.root):
                config = load_config(**overrides)
                config.plugins.on_startup(command="build", dirty=False)
                try:
                    build(config)
                finally:
                    config.plugins.on_shutdown()
        except Abort:
            result.is_aborted = True
        finally:
            logger.removeHandler(handler)
            close_as_an_exit_would()
        if clean:
            assert (result.warnings, result.is_aborted) == ([], False)
        return result

    def cli(self, *arguments, status=0):
        self.save()
        with chdir(self.root):
            result = CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False)
        close_as_an_exit_would()
        assert status in (None, result.exit_code), result.output
        return result.output

    def start(self, program, *arguments, env=None, **options):
        self.save()
        return subprocess.Popen(
            [str(Path(sys.executable).with_name(program)), *map(str, arguments)],
            cwd=self.root,
            env=os.environ
            | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
            | (env or {}),
            **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
            | options,
        )

    def run(self, program, *arguments, status=0, env=None):
        process = self.start(program, *arguments, env=env)
        output = process.communicate(timeout=300)[0]
        assert process.returncode == status, output
        assert "Traceback" not in output
        return output

    def html(self, name="ko/index.html"):
        return BeautifulSoup(self.read(f"site/{name}"), "html.parser")

    def content(self, name="ko/index.html"):
        return content_of(self.root / "site" / name)

    def text(self, name="ko/index.html"):
        return " ".join(self.content(name).get_text().split())

    def po(self, name="index.po"):
        return polib.pofile(str(self.root / "translations/ko" / name), wrapwidth=0)

    def correct(self, english, korean, name="index.po", *, approve=True):
        po = self.po(name)
        entry = po.find(english)
        entry.msgstr, entry.fuzzy = korean, not approve
        po.save()


def close_as_an_exit_would():
    """Windows deletes no open file, and an ended thread's SQLite connection waits for this."""
    if IS_WINDOWS:
        gc.collect()


def content_of(path):
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    main = soup.find("article") or soup.find(role="main")
    for added in main.select("[class^=ko-translate]"):
        added.decompose()
    return main


def structure(element):
    """Reduce content to what must be the same in both languages. Inline order is free."""
    if element.name in ("pre", "code", "svg", "script", "style") or "arithmatex" in element.get(
        "class", ()
    ):
        return str(element)
    attributes = sorted(
        (k, str(v) if k not in ("alt", "title", "aria-label") else "")
        for k, v in element.attrs.items()
    )
    children = [structure(child) for child in element.find_all(True, recursive=False)]
    has_words = any(text.strip() for text in element.find_all(string=True, recursive=False))
    return repr((element.name, attributes, sorted(children) if has_words else children))


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result
