"""The manual is true: its examples run, its links resolve, and the commands and settings that it names exist."""

import re
import shlex
import subprocess
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

import click
import pytest

from secondbrain.config import all_settings
from secondbrain.errors import ConfigError
from secondbrain.frontends.cli import cli
from tests.documents import pdf
from tests.release.console import brain, copy_example_vault, isolated
from tests.release.inventory import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

ONLY_PARSED = re.compile(
    r"""^(bot|serve|mcp)\b                                              # runs until it is stopped
    | ^schedule\ (un)?install\b(?!.*--print)                            # changes the system
    | ^ask\ .*(GitHub|Slack|Zendesk|Google|--source|https?://)  # needs a service
    | ^saved\ run | ^tasks\ send
    | ^(models\ --(check|fetch)|dream\ (run|catchup)(?!.*--dry-run)|add\ .*--audio)  # needs a model
    """,
    re.VERBOSE,
)
# What a page's examples take for granted.
LEASE = pdf("The rent is 900 euros.", "The tenant pays a deposit of 2,300 euros before moving in.")
GIVEN_FILES = {"lease.pdf": LEASE, "fullchain.pem": b"", "privkey.pem": b""}
GIVEN_NOTES = {
    "filing.md": {
        "Journal/2026-03-04.md": "Ideas for the marketing project:\n\n- start a podcast\n- offer a referral discount\n"
    },
    "vault.md": {"Paper mill.md": "See the [[Letterpress studios]]. #print", "logo.png": ""},
    "ask.md": {"Flat/lease.pdf": LEASE},
    "tasks.md": {"Garden.md": "---\nkanban-plugin: board\n---\n## Next\n\n- [ ] Order mulch\n\n## Doing\n"},
}
OTHER_PROGRAMS_NAMES = {"HTTPS_PROXY", "proxy_read_timeout"}

_FENCE = re.compile(r"(?ms)^ *```(\w*)\n(.*?)^ *```")


def examples(text):
    """The words after `brain` and the input of each call in a code block."""
    blocks = [(kind, body) for kind, body in _FENCE.findall(text) if kind in ("console", "sh", "bash", "")]
    places = sorted([(text.index(body), kind, body) for kind, body in blocks] + _indented(text))
    for _, kind, body in places:
        lines = body.replace("\\\n", "").splitlines()
        for number, line in enumerate(lines):
            prompt = r"\$ " if kind == "console" else r"(?:\$ )?"
            if call := re.match(rf" *{prompt}(?:echo (.*?) \| )?(?:[A-Z_]+=\S+ )*brain +(.+)", line):
                words = shlex.split(call[2], comments=True)
                end = next((at for at, word in enumerate(words) if word in ("|", ">", ">>", "&&", "&")), None)
                typed = [later[2:] for later in lines[number + 1 :] if later.startswith("> ")]
                yield words[:end], "\n".join(shlex.split(call[1]) if call[1] else typed) or "example"


def _indented(text):
    prose = _FENCE.sub(lambda block: "-" * len(block[0]), text)
    return [(found.start(), "", found[0]) for found in re.finditer(r"(?m)(?:^    .*\n?)+", prose)]


def parse(words, complete=True):
    """Through the real command line, without running it. A mention in a sentence need not be `complete`."""
    command, context = cli, None
    while True:
        try:
            context = command.make_context(command.name, list(words), context)
        except click.exceptions.Exit:  # --help and --version
            return
        except (click.BadParameter, click.BadOptionUsage, click.exceptions.NoArgsIsHelpError):
            if complete:
                raise
            return
        _, rest, _ = command.make_parser(context).parse_args(list(words))
        if not (isinstance(command, click.Group) and rest) or rest[0].isupper():
            break
        _, command, words = command.resolve_command(context, rest)
    if context.parent and context.parent.info_name == "config" and not context.params["key"].isupper():
        setting, value = all_settings()[context.params["key"]], context.params.get("value")
        if value and not value.isupper():
            setting.parse(value, "The example")


@each_page
def test_the_examples_run(page, home):
    user, remote = home.folder / "user", home.folder / "remote.git"
    home.vault = user / "Notes"
    home.env["VAULT_PATH"] = str(home.vault)
    copy_example_vault(home)
    for path, text in GIVEN_NOTES.get(page.name, {}).items():
        home.write(path, text)
    with isolated(home):
        for name, data in GIVEN_FILES.items():
            (user / name).write_bytes(data)
        for words, stdin in examples(page.read_text("utf-8")):
            words = [str(Path(word).expanduser()) if word.startswith("~/") else word for word in words]
            if words[:2] == ["backup", "on"] and words[2:]:
                subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
                words[2] = str(remote)
            if words[0] == "repair":  # a proposal's id depends on the vault
                offered = home.brain().garden.repair().proposals
                words = [offered[0].id if re.fullmatch("[0-9a-f]{8}", word) else word for word in words]
            parse(words)
            if not ONLY_PARSED.search(" ".join(words[2:] if words[0] == "--vault" else words)):
                result = brain(words, stdin)
                assert result.exit_code == 0, f"brain {shlex.join(words)}\n{result.output}"
            if words[:2] == ["config", "set"]:  # it may have switched on a service or a model
                home.settings().save(words[2], None)


def test_the_tour_prints_what_it_shows_from_an_empty_folder(home):
    text = (PROJECT / "docs" / "tour.md").read_text("utf-8")
    shown = {
        tuple(shlex.split(call)): lines
        for call, lines in re.findall(r"(?m)^\$ brain (.+)\n((?:[^$`\n].*\n|\n)*)", text)
    }
    assert shown
    home.now = datetime(2027, 1, 1, 9, 30, tzinfo=home.now.tzinfo)
    del home.env["VAULT_PATH"]
    with isolated(home):
        for words, _ in examples(text):
            if not ONLY_PARSED.search(" ".join(words)):
                result = brain(words)
                assert result.exit_code == 0, result.output
                assert result.stdout.startswith(shown.pop(tuple(words), "")), words
    assert not shown


def test_the_pages_named_outside_the_manual_exist():
    files = [file for folder in ("src", "deploy", "examples") for file in (PROJECT / folder).rglob("*")]
    texts = [file.read_text("utf-8") for file in files if file.suffix in (".py", ".toml", ".service", ".yml", ".yaml")]
    named = {name for text in texts for name in re.findall(r"\bdocs/([a-z-]+\.md)", text)}
    assert named and named <= {page.name for page in PAGES}


def test_examples_are_found_in_each_kind_of_block():
    text = '    brain log # x\n\n```console\n$ echo "a b" | brain add\nbrain said\n```\n```sh\nbrain export > x\n```\n'
    assert [*examples(text)] == [(["log"], "example"), (["add"], "a b"), (["export"], "example")]


@pytest.mark.parametrize("wrong", ["serve --prot 1", "tasks ad x", "config set modle x", "config set vectors maybe"])
def test_a_wrong_example_is_noticed(wrong):
    with pytest.raises((click.UsageError, KeyError, ConfigError)):
        parse(wrong.split(), complete=False)


@each_page
def test_the_commands_named_in_sentences_exist(page):
    prose = _FENCE.sub("", page.read_text("utf-8"))
    for mention in () if page.name == "reference.md" else re.findall(r"`brain\s+([^`]+)`", prose):
        parse(shlex.split(re.sub(r"[][]", "", mention)), complete=False)


@pytest.mark.parametrize("page", [*PAGES, PROJECT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_resolve(page):
    prose = re.sub(r"`[^`]*`", "", _FENCE.sub("", page.read_text("utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", _FENCE.sub("", target.read_text("utf-8")))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], link


@pytest.fixture(scope="module")
def known_names():
    """Settings, and the other names that the project's code uses, such as fields and variables."""
    files = [*(PROJECT / "src").rglob("*.py"), *(PROJECT / "benchmarks").glob("*.py"), PROJECT / "action.yml"]
    code = "\n".join(file.read_text("utf-8") for file in files)
    others = [*(PROJECT / "tests").rglob("*.py"), *(PROJECT / "deploy").rglob("*.*")]
    code += " ".join(name for file in others for name in re.findall("[A-Z_]{4,}", file.read_text("utf-8")))
    tools = {f"brain_{name}" for name in re.findall(r'(?m)^    name = "(\w+)"', code)}  # as Hermes names them
    variables = {name for setting in all_settings().values() for name in setting.env_names}
    return set(re.findall(r"\w+", code)) | variables | tools | OTHER_PROGRAMS_NAMES


@each_page
def test_the_settings_named_exist(page, known_names):
    text = page.read_text("utf-8")
    assert set(re.findall(r"`([a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z]+)+)[`=]", text)) - known_names == set()
    named = re.findall(r"`([a-z_]+)` setting|setting `([a-z_]+)`", text)
    for table in re.findall(r"(?mi)^\| *settings? *\|.*\n((?:\|.*\n)+)", text):
        named += [re.findall(r"`([a-z_]+)`", row.split("|")[1]) for row in table.splitlines()]
    assert {name for names in named for name in names if name} - all_settings().keys() == set()
