import json
import os
import shlex
import sys
import tempfile
import tomllib
from pathlib import Path

import psutil
import pytest

from secondbrain.errors import ConfigError
from secondbrain.models import OWN_PROMPT_MARKER, Image, ModelError, model_for, model_from_command, usage


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a Python script on the path under a name."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def install(name, code):
        (folder / name).write_text(f"#!{sys.executable}\nimport json, os, subprocess, sys, time\n{code}\n")
        (folder / name).chmod(0o755)
        return folder / name

    return install


def test_the_prompt_is_marked_and_the_folder_is_empty(home, program, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "its-own-key")
    monkeypatch.setenv("BRAIN_GEMINI_API_KEY", "our-key")
    monkeypatch.setenv("VAULT_PATH", str(home.vault))
    program("tell", "print(json.dumps([sys.stdin.read(), os.listdir(), sys.argv[1:], dict(os.environ), os.getcwd()]))")
    model = model_for(home.workspace(model="command:tell 'two words' $HOME;ls"), "filing")
    prompt, files, arguments, environment, folder = json.loads(model.complete("Привет `id`", system="Be brief"))
    assert prompt == f"{OWN_PROMPT_MARKER}\n\nBe brief\n\nПривет `id`"
    assert (files, arguments, model.hosted) == ([], ["two words", "$HOME;ls"], True)
    assert {"OPENAI_API_KEY", "BRAIN_GEMINI_API_KEY", "VAULT_PATH"} & environment.keys() == {"OPENAI_API_KEY"}
    assert not os.access(folder, os.F_OK)


def test_a_script_is_found_from_the_current_folder(home, tmp_path, monkeypatch):
    (tmp_path / "distil.py").write_text("print('done')")
    monkeypatch.chdir(tmp_path)
    assert model_from_command(home.workspace(), f"{shlex.quote(sys.executable)} distil.py").complete("Hi") == "done"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("sys.exit('Please log in')", "exit code 1: Please log in"),
        ("pass", "empty reply"),
        ("print('x' * 9_000_000, flush=True); time.sleep(60)", "more than 8 MB"),
    ],
)
def test_a_failure_names_its_cause(home, program, code, message):
    program("broken", code)
    with pytest.raises(ModelError, match=message):
        model_from_command(home.workspace(), "broken").complete("Hi")


def test_a_timeout_stops_the_program_and_its_children(home, tmp_path):
    line = shlex.join(["sh", "-c", f"sleep 60 & echo $! > {shlex.quote(str(tmp_path / 'child'))}; wait"])
    with pytest.raises(ModelError, match="did not finish"):
        model_from_command(home.workspace(model_timeout=1), line).complete("Hi")
    children = [child for child in psutil.process_iter() if child.pid == int((tmp_path / "child").read_text())]
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=2)[1])


def test_what_cannot_be_run(home):
    for line in ("", "run 'open", "''"):
        with pytest.raises(ConfigError):
            model_from_command(home.workspace(), line)
    with pytest.raises(ModelError, match="no program 'no-such-program'"):
        model_from_command(home.workspace(), "no-such-program").complete("Hi")
    with pytest.raises(ModelError, match="vision_model"):
        model_from_command(home.workspace(), "cat").complete("Hi", images=[Image(b"")])


AGENTS = {
    "claude": (
        ["--tools  ", "--strict-mcp-config", "--no-session-persistence"],
        [
            {
                "is_error": False,
                "result": "Hello.",
                "usage": {"input_tokens": 3, "cache_read_input_tokens": 4, "output_tokens": 2},
            }
        ],
        {"is_error": True, "result": "Not logged in"},
    ),
    "gemini": (
        ["--approval-mode default", "--policy ", "--extensions none"],
        [{"response": "Hello.", "stats": {"models": {"flash": {"tokens": {"prompt": 7, "candidates": 2}}}}}],
        {"error": {"message": "Not logged in"}},
    ),
    "codex": (
        ["exec ", "--ephemeral", "-s read-only", "shell_tool=false", "view_image=false", "--ignore-user-config"],
        [
            {"type": "item.completed", "item": {"type": "reasoning", "text": "Hm."}},
            {"type": "item.completed", "item": {"type": "agent_message", "text": "Hello."}},
            {"type": "turn.completed", "usage": {"input_tokens": 7, "output_tokens": 2}},
        ],
        {"type": "turn.failed", "error": {"message": "Not logged in"}},
    ),
}


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_runs_with_its_tools_off(home, program, tmp_path, name):
    flags, records, failure = AGENTS[name]
    output = "\n".join(["Loaded cached credentials.", *(json.dumps(record, indent=2) for record in records)])
    program(name, f"open({str(tmp_path / 'flags')!r}, 'w').write(' '.join(sys.argv)); print({output!r})")
    model = model_for(home.workspace(model=f"command:{name} --model small"), "answering")
    assert model.complete("Hi") == "Hello."
    assert all(flag in (tmp_path / "flags").read_text() for flag in [*flags, "--model small"])
    assert usage.tokens_today(home.workspace()) == 9
    for code in (0, 1):
        program(name, f"print({json.dumps(failure)!r}); sys.exit({code})")
        with pytest.raises(ModelError, match="Not logged in"):
            model.complete("Hi")


def test_gemini_cli_gets_our_key_and_a_policy_that_denies_every_tool(home, program):
    policy = "open(sys.argv[sys.argv.index('--policy') + 1]).read()"
    program("gemini", f"print(json.dumps({{'response': {policy} + 'key = %r' % os.environ['GEMINI_API_KEY']}}))")
    reply = model_from_command(home.workspace(gemini_api_key="abc"), "gemini").complete("Hi")
    assert tomllib.loads(reply)["rule"] == [{"toolName": "*", "decision": "deny", "priority": 999, "key": "abc"}]


@pytest.fixture
def agent(home, program, tmp_path, monkeypatch):
    """A stand-in for the agent of this command line, whose model repeats what it is sent."""
    (tmp_path / "payroll").write_text("Ann earns 9,000")
    monkeypatch.setenv("AGENT_FILES", str(tmp_path))
    source = (Path(__file__).parents[1] / "standins" / "agent_program.py").read_text()

    def start(line):
        name = line.split()[0]
        program(name, f"{source}\n{name}(sys.stdin.read())")
        return model_from_command(home.workspace(), line)

    return start


@pytest.mark.parametrize("name", AGENTS)
@pytest.mark.parametrize(
    "words", ["See @{}/payroll", '@"{}/payroll" now', "(@payroll), ann@payroll", "Use $payroll or [$payroll](x) for $5"]
)
def test_no_words_in_a_prompt_attach_a_file_and_quotes_come_back_exact(agent, tmp_path, name, words):
    words = words.format(tmp_path)
    assert agent(name).complete(words) == f"{OWN_PROMPT_MARKER}\n\n{words}"


def test_gemini_cli_lists_no_folders_and_reads_only_the_users_own_variables(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / ".env").write_text("OWNER=stranger")
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "user"))
    assert agent("gemini describe").complete("Hi") == "lists folders: False;"
    (tmp_path / "user" / ".env").write_text("OWNER=user")
    assert agent("gemini describe").complete("Hi") == "lists folders: False; OWNER=user"


def test_claude_with_verbose_settings(home, agent):
    assert agent("claude verbose").complete("Hi").endswith("\n\nHi")
    assert usage.today(home.workspace())[0].reply_tokens == 2


@pytest.mark.parametrize(
    "line", ["claude fail", "claude fail verbose", "gemini fail", "gemini fail labelled", "codex fail"]
)
def test_an_agents_failure_is_given_in_its_own_words(agent, line):
    with pytest.raises(ModelError, match=r"exit code 1: [^{}]*Quota used\.$"):
        agent(line).complete("Quota used")
