import platformdirs
import pytest

from secondbrain.config import Settings, core
from secondbrain.errors import ConfigError, UsageError


def put(home, name, data):
    file = home.settings().config_dir / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return file


def test_the_environment_wins_over_dotenv_which_wins_over_the_file(home):
    put(home, "config.toml", b'timezone = "Europe/Berlin"')
    assert home.settings()[core.TIMEZONE] == "Europe/Berlin"
    put(home, ".env", b"export TZ='Asia/Tokyo'")
    assert home.settings()[core.TIMEZONE] == "Asia/Tokyo"
    home.env["TZ"] = "America/Lima"
    assert home.settings()[core.TIMEZONE] == "America/Lima"


def test_files_saved_by_notepad_are_read(home):
    put(home, "config.toml", 'Daily-Heading = "Заметки"\r\n'.encode("utf-16"))
    put(home, ".env", "BRAIN_READ_ONLY=Yes\r\n".encode("utf-8-sig"))
    assert (home.settings()[core.DAILY_HEADING], home.settings()[core.READ_ONLY]) == ("Заметки", True)


def test_saving_keeps_comments(home):
    file = put(home, "config.toml", b"# mine\nread_only = false # for now\n")
    home.settings().save("exclude", "Archive, *.excalidraw.md")
    assert file.read_text().startswith("# mine\nread_only = false # for now\n")
    assert home.settings()[core.EXCLUDE] == ("Archive", "*.excalidraw.md")


def test_mistakes_name_their_place(home):
    home.env["BRAIN_READ_ONLY"] = "maybe"
    with pytest.raises(ConfigError, match="BRAIN_READ_ONLY in the environment: read_only must be on or off"):
        home.settings()[core.READ_ONLY]
    with pytest.raises(UsageError, match="Did you mean timezone"):
        home.settings().save("timezon", "UTC")
    put(home, "config.toml", b"vault = C:\\notes")
    del home.env["VAULT_PATH"]
    with pytest.raises(ConfigError, match=r"config\.toml, line 1, is not valid TOML. Put a Windows path"):
        home.workspace()


BROKEN_TOML = 'exclude = [\n  "a",\n]\nprivate folders = journal\n# mine\ntimezone = "UTC\ndate_order = "dmy"\n'


def test_a_broken_line_stops_only_what_needs_it_and_never_counts_as_the_default(home):
    put(home, "config.toml", BROKEN_TOML.encode())
    put(home, ".env", b'GEMINI_API_KEY="abc\nBRAIN_DAILY_HEADING="Log"\n')
    settings = home.settings()
    assert [settings[each] for each in (core.EXCLUDE, core.DATE_ORDER, core.DAILY_HEADING)] == [("a",), "dmy", "Log"]
    assert len(settings.broken_lines()) == 3
    with pytest.raises(ConfigError, match="line 4"):
        home.workspace().is_private("journal/a.md")


def test_setting_a_key_mends_its_line_and_leaves_other_broken_ones_as_typed(home):
    toml, env = put(home, "config.toml", BROKEN_TOML.encode()), put(home, ".env", b'GEMINI_API_KEY="abc\nX="y\n')
    home.run("config", "set", "private_folders", "journal")
    home.run("config", "set", "gemini_api_key", "it's\\new")
    assert (
        toml.read_text() == BROKEN_TOML.replace("private folders = journal\n", "") + 'private_folders = ["journal"]\n'
    )
    assert env.read_text().startswith('X="y\n')
    assert home.settings().secrets() == ["it's\\new"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("config.toml", 'private_folder = ["Journal"]'),
        ("config.toml", '[privacy]\nprivate_folders = ["Journal"]'),
        ("config.toml", '- private_folders = ["Journal"]'),
        ("config.toml", "private_folders = [\n  Journal,\n  Health\n]"),
        (".env", "set BRAIN_PRIVATE_FOLDERS=Journal"),
        (".env", "BRAIN_PRIVATE_FOLDERS:Journal"),
    ],
)
def test_a_slip_in_the_private_folders_opens_nothing_until_it_is_mended(home, name, text):
    file = put(home, name, text.encode())
    with pytest.raises(ConfigError):
        home.workspace().gate.admits("Journal/a.md")
    if name == "config.toml":
        home.settings().save("private_folders", "Journal")
        assert (home.workspace().gate.admits("Journal/a.md"), home.settings().broken_lines()) == (False, []), file


@pytest.mark.parametrize("typed", ["**/Journal/*.md", "“Health”, “Journal”", "Health; Journal", "journal/"])
def test_private_folders_are_read_as_people_type_them_and_their_copies_are_private(home, typed):
    admits = home.workspace(private_folders=typed).gate.admits
    assert not any(map(admits, ["Journal/a.md", "Old/Journal/a.md", "Journal 2/a.md", "private (1)/a.md"]))
    assert admits("Journalism/a.md")


def test_a_private_pattern_that_matches_nothing_is_named(standard):
    assert "'Journal Health'" in standard.run("config", "set", "private_folders", "Journal Health").stderr
    assert "'Journal Health'" in standard.run("doctor").stdout


@pytest.mark.parametrize("base", ["", "relative", "/srv/files/"])
def test_the_usual_folders_are_the_platforms(monkeypatch, tmp_path, base):
    monkeypatch.setenv("HOME", str(tmp_path))
    for kind in ("CONFIG", "DATA", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", base and base + kind)
    ours, theirs = Settings(environ={}), platformdirs.PlatformDirs("secondbrain", appauthor=False)
    assert (ours.config_dir, ours.data_dir) == (theirs.user_config_path, theirs.user_data_path)
    assert ours.cache_dir == theirs.user_cache_path
