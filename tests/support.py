"""A user's machine in a temporary folder."""

import json
import os
import subprocess
import sys
from datetime import datetime

from secondbrain.brain import Brain
from secondbrain.config import Settings
from secondbrain.workspace import Workspace

WEDNESDAY = datetime(2026, 3, 11, 9, 30)
THOUGHT = "Need to send the contract to the printer on Friday. Idea: a workshop for beginners."


class Home:
    def __init__(self, folder):
        self.folder = folder
        self.vault = folder / "vault"
        self.vault.mkdir(parents=True, exist_ok=True)
        self.now = WEDNESDAY
        self.notices = []
        self.env = {"BRAIN_HOME": str(folder / "home"), "VAULT_PATH": str(self.vault), "BRAIN_LOCAL_MODELS": "off"}
        self.env["BRAIN_FETCH_LINKS"] = "off"  # so that a link in a test's words leads nowhere

    def settings(self, **overrides):
        return Settings(overrides, self.env)

    def brain(self, **overrides):
        return Brain(self.settings(**overrides), self.notices.append, clock=lambda: self.now)

    def workspace(self, **overrides):
        return Workspace(self.settings(**overrides), self.notices.append, clock=lambda: self.now)

    def write(self, path, content):
        file = self.vault / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def read(self, path):
        return (self.vault / path).read_bytes().decode()

    def snapshot(self):
        """Every file's bytes, and every folder."""
        return {
            path.relative_to(self.vault).as_posix(): path.read_bytes() if path.is_file() else None
            for path in self.vault.rglob("*")
        }

    def start(self, *arguments, **options):
        """The real command in its own process, on the real clock."""
        return subprocess.Popen([sys.executable, "-m", "secondbrain", *arguments], env=os.environ | self.env, **options)

    def run(self, *arguments, stdin=b"", code=0):
        pipe = subprocess.PIPE
        process = self.start(*arguments, stdin=pipe, stdout=pipe, stderr=pipe)
        out, err = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin)
        assert process.returncode == code, err.decode()
        assert b"Traceback" not in err
        return subprocess.CompletedProcess(arguments, code, out.decode(), err.decode())

    def json(self, *arguments, stdin=b""):
        return json.loads(self.run(*arguments, "--json", stdin=stdin).stdout)
