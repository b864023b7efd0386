"""`brain` as a shell sees it."""

import os
import re
import signal
import subprocess
import sys
import threading

import pytest

from secondbrain.frontends.cli import cli
from tests.standins.server import StandIn

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal or signals")


def test_help_lists_every_command_once_under_a_job_and_uncut(home):
    text = home.run("--help").stdout
    assert sorted(re.findall(r"(?m)^  ([a-z][\w-]+)  ", text)) == cli.list_commands(None)
    assert "Other:" not in text
    assert "..." not in text.partition("Options:")[2]


def test_help_leads_with_what_a_newcomer_needs(home):
    first = home.run("--help").stdout.partition("Options:")[2].split("\n\n")[1]
    assert re.findall(r"(?m)^  ([a-z][\w-]+)  ", first) == ["init", "add", "process", "ask", "chat", "undo", "doctor"]


def test_version(home):
    assert re.fullmatch(r"brain, version \d+\.\d+\.\d+\S*\n", home.run("--version").stdout)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("doc", "plain,doctor"),
        ("schedule ins", "plain,install"),
        ("search --li", "plain,--limit"),
        ("--vault N", "dir,N"),
        ("init N", "dir,N"),
        ("import N", "file,N"),
        ("config set timez", "plain,timezone"),
    ],
)
def test_completion(home, typed, offered):
    home.env |= {"_BRAIN_COMPLETE": "bash_complete", "COMP_WORDS": f"brain {typed}"}
    home.env["COMP_CWORD"] = str(len(typed.split()))
    assert home.run().stdout.split() == [offered]


@posix
@pytest.mark.parametrize(("env", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_a_terminal_gets_colour_unless_it_declines(home, env, is_coloured):
    home.write("a.md", "apple pie")
    home.env |= {"TERM": "xterm"} | env
    screen, terminal = os.openpty()
    assert home.start("search", "apple", stdout=terminal).wait() == 0
    assert (b"\x1b[" in os.read(screen, 1000)) == is_coloured
    os.close(screen)
    os.close(terminal)


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "wb")


@pytest.mark.parametrize("command", ["config", "--version", "search --help"])
def test_a_reader_that_has_left_ends_the_command_quietly(home, command):
    with closed_pipe() as pipe:
        process = home.start(*command.split(), stdout=pipe, stderr=subprocess.PIPE)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@posix
def test_a_closed_input_is_an_empty_one(standard):
    process = standard.start("add", stderr=subprocess.PIPE, preexec_fn=lambda: os.close(0))
    assert (process.communicate()[1][:7], process.returncode) == (b"Error: ", 2)


def test_a_capture_is_saved_though_nobody_reads_its_notices(home):
    with closed_pipe() as pipe:
        process = home.start("add", "Door password: hunter2!x", stdout=subprocess.PIPE, stderr=pipe)
    assert (process.communicate()[0][:8], process.returncode) == (b"Saved to", 0)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_a_failure(home):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        process = home.start("config", stdout=full, stderr=subprocess.PIPE)
    assert (process.communicate()[1], process.returncode) == (b"Error: [Errno 28] No space left on device\n", 1)


@posix
@pytest.mark.parametrize("command", [["doctor"], ["ask", "--source", "github repo=acme/widgets", "What changed?"]])
def test_ctrl_c_ends_a_wait_at_once_and_by_the_signal(standard, command):
    asked, released = threading.Event(), threading.Event()

    def hang(_):
        asked.set()
        released.wait(120)

    with StandIn() as slow:
        slow.handle = hang
        standard.env |= {"GITHUB_API_URL": slow.url, "GITHUB_TOKEN": "stand-in-token", "TMPDIR": str(standard.folder)}
        process = standard.start(
            *command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a job in the background ignores it
        )
        try:
            assert asked.wait(60)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=20)[1]
        finally:
            released.set()
            process.kill()
    assert (process.returncode, b"Traceback" in errors, len(slow.requests)) == (-signal.SIGINT, False, 1)
    assert sorted(path.name for path in standard.folder.iterdir()) == ["home", "vault"]


@posix
def test_a_terminal_is_not_flooded_with_old_checkboxes(home):
    home.write("old.md", "".join(f"- [ ] Chore {number}\n" for number in range(40)))
    home.run("tasks", "add", "Buy glue")
    screen, terminal = os.openpty()
    assert home.start("tasks", stdout=terminal).wait() == 0
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    os.close(terminal)
    assert "Buy glue" in shown and "40 open checkboxes" in shown and "Chore" not in shown
    piped = home.run("tasks").stdout.splitlines()
    assert len(piped) == 41 and "Buy glue" in piped[0]
