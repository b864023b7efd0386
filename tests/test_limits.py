"""Past each limit in docs/limits.md, the real command names the cause, under a cap on its memory and CPU time."""

import io
import os
import subprocess
import sys
import zipfile

import pytest

from secondbrain.vault import frontmatter
from tests.documents import pdf

resource = pytest.importorskip("resource")

MB = 1 << 20
MEMORY, CPU_SECONDS = 512 * MB, 10
ALIASES = "k0: &k0 [x]\n" + "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]\n" for n in range(1, 12))
NESTED = f"a: {'[' * 400_000}\n"


def capped(home, *arguments, stdin=os.devnull):
    """The exit code, and all that was printed."""

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        if sys.platform == "linux":  # macOS has no such cap
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    with open(stdin, "rb") as file:  # noqa: PTH123
        process = home.start(*arguments, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, preexec_fn=cap)
        said = process.communicate()[0].decode()
    assert "Traceback" not in said
    return process.returncode, said


def huge(file):
    """Twice the memory that a command is given, and no room on the disk."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()
    os.truncate(file, 2 * MEMORY)
    return file


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("add", "The input is larger than 16 MB"),
        ("search --batch", "A line of the input is larger than 16 MB"),
        ("add --file FILE", "larger than 200 MB"),
        ("ask --file FILE What?", "larger than 32 MB"),
        ("ask --entities FILE What?", "larger than 1 MB"),
        ("verify --source FILE Rent is 900 euros.", "larger than 8 MB"),
        ("import FILE", "larger than 64 MB"),
    ],
)
def test_a_huge_input_is_refused_unread(home, command, cause):
    file = huge(home.folder / "huge.json")
    code, said = capped(home, *(str(file) if word == "FILE" else word for word in command.split()), stdin=file)
    assert code in (1, 2)
    assert cause in said
    assert home.snapshot() == {}


@pytest.mark.parametrize("command", ["search", "ask"])
def test_a_long_query_is_refused(home, command):
    code, said = capped(home, command, "a b " * 25_000)
    assert code == 2
    assert "10,000" in said


def test_a_note_past_a_limit_costs_only_itself(home):
    huge(home.vault / "huge.md")
    home.write("aliases.md", f"---\n{ALIASES}---\nThe walrus\n")
    home.write("nested.md", f"---\n{NESTED}---\nThe walrus\n")
    home.write("quotes.md", ">" * 100_000 + " `a`\n\n" + "- " * 100_000 + "b\n\n" + "[" * 100_000 + "\n\nThe walrus\n")
    assert "huge.md: larger than 16 MB" in capped(home, "index")[1]
    assert len(home.brain().notes.search("walrus").hits) == 3
    assert {note.path: note.reason for note in home.brain().garden.health().unreadable_properties} == {
        "aliases.md": "YAML aliases stand for more than 100,000 characters",
        "nested.md": "YAML values nest deeper than 100 levels",
    }


def test_a_huge_daily_note_is_refused_unread(standard):
    file = huge(standard.vault / "daily/2026-03-11.md")
    code, said = capped(standard, "add", "--at", "2026-03-11T09:30", "A thought")
    assert (code, file.stat().st_size) == (1, 2 * MEMORY)
    assert "daily/2026-03-11.md: larger than 16 MB" in said


def test_yaml_within_the_limits_is_read():
    properties = frontmatter.read(f"---\na: &same [x, y]\nb: *same\nc: {'[' * 99}{']' * 99}\n---\n")
    assert (properties.list("b"), properties.problem) == (["x", "y"], None)


@pytest.mark.parametrize(("text", "cause"), [(ALIASES, "aliases stand for"), (NESTED, "nest deeper")], ids=str.__len__)
def test_runaway_yaml_in_a_file_of_entities(home, text, cause):
    (file := home.folder / "entities.yaml").write_text(text + "entities: [{name: A, slack: [{channel: *k11}]}]")
    code, said = capped(home, "ask", "--entities", file, "What?")
    assert code == 2
    assert cause in said


def test_logs_past_a_limit_cost_only_themselves(home):
    (logs := home.folder / "logs").mkdir()
    with (
        zipfile.ZipFile(logs / "swollen.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("conversations.json", "w") as member,
    ):
        member.writelines([b" " * MB] * 65)
    with zipfile.ZipFile(logs / "bzip2.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("conversations.json", "[]")
    (logs / "nested.json").write_text("[" * MB)
    (logs / "good.txt").write_text("User: Hello")
    said = capped(home, "dream", "scan", "--sessions-dir", logs)[1]
    assert "swollen.zip: it unpacks to more than 200 times its size" in said
    assert "bzip2.zip: it is not packed the usual way" in said
    assert "nested.json: its JSON nests deeper than 1,000 levels" in said
    assert home.brain().dream.scan([logs]).turns == 1


@pytest.mark.programs
def test_a_swollen_compressed_log(home):
    subprocess.run(["zstd", "-q", huge(home.folder / "log.jsonl")], check=True)
    assert (
        "it unpacks to more than 200 times"
        in capped(home, "dream", "scan", "--sessions-dir", home.folder / "log.jsonl.zst")[1]
    )


def test_a_swollen_pdf(home):
    from pypdf import PdfWriter

    writer, data = PdfWriter(io.BytesIO(pdf("a"))), io.BytesIO()
    content = writer.pages[0]["/Contents"]
    content.set_data(b"0 0 m " * 2 * MB)
    writer.pages[0].replace_contents(content.flate_encode())
    writer.write(data)
    (file := home.folder / "swollen.pdf").write_bytes(data.getvalue())
    assert "page 1 of the PDF unpacks to more than 8 MB" in capped(home, "add", "--file", file)[1]
