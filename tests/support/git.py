"""The real git, with an author of its own."""

import shutil
import subprocess

from tests.conftest import needs


def git(folder, *arguments):
    needs("git", shutil.which("git"))
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    done = subprocess.run(
        ["git", *identity, *arguments], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
