"""The wheel and a git URL, each in an environment of its own and away from the checkout. They need a package index."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import THOUGHT

pytestmark = pytest.mark.programs

PROJECT = Path(__file__).parents[1]
MOST_MEGABYTES = 300


@pytest.fixture(scope="module", params=["wheel", "git"])
def environment(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    uv = Path(sys.executable).with_name("uv")
    if request.param == "git":  # what is committed, so a file that git ignores is missed here
        head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=PROJECT, text=True).strip()
        package = f"git+{PROJECT.as_uri()}@{head}"
    else:
        # With no target, uv builds the wheel from the source archive, so that is tested too.
        subprocess.run([uv, "build", "--quiet", "--out-dir", folder, PROJECT], check=True)
        [package] = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    install = ["pip", "install", "--quiet", "--compile-bytecode", "--python", folder / "venv", package]
    subprocess.run([uv, *install], check=True, env=_outside())
    return folder / "venv"


def _outside():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


@pytest.fixture
def brain(environment, home):
    def run(*arguments, code=0):
        program = environment / Path(sys.executable).parent.name / "brain"
        done = subprocess.run(
            [program, *arguments],
            input="",
            cwd=home.folder,
            env=_outside() | home.env,
            capture_output=True,
            encoding="utf-8",
        )
        assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stderr + done.stdout
        return done.stderr if code else done.stdout

    return run


def test_the_base_install_is_small(environment):
    size = sum(file.lstat().st_size for file in environment.rglob("*"))
    assert size < MOST_MEGABYTES * 1_000_000


def test_the_loop_needs_no_extra(brain, home):
    assert "write-entry" in brain("--help")
    brain("init", home.vault)
    assert (home.vault / ".obsidian/daily-notes.json").is_file()
    brain("add", THOUGHT)
    before = home.snapshot()
    assert [item["kind"] for item in json.loads(brain("process", "--json"))["items"]] == ["task", "idea"]
    assert "a workshop for beginners. (" in brain("ask", "what was my idea about beginners?")
    assert not any(source["error"] for source in json.loads(brain("sources", "--json"))["sources"])
    brain("undo")
    assert home.snapshot() == before
    for command in ("health", "graph", "context", "week", "schedule"):
        brain(command)
    said = brain("doctor")
    assert ("Extras: none" in said, "All is well" in said) == (True, True)


@pytest.mark.parametrize("environment", ["wheel"], indirect=True)
def test_a_missing_extra_is_added_as_its_message_says(brain, environment):
    for extra, command in {
        "web": ["serve"],
        "mcp": ["mcp"],
        "google": ["ask", "--source", "google_docs 1abcdefghijklmnopqrstuvwxyz0123456789", "What is it?"],
    }.items():
        assert f"'.[{extra}]'" in brain(*command, code=1)
    install = [Path(sys.executable).with_name("uv"), "pip", "install", "--quiet", "--python", environment, ".[mcp]"]
    subprocess.run(install, check=True, cwd=PROJECT, env=_outside())
    assert brain("mcp") == ""
