import json

import pytest

from tests.clones import Machine, git, meet, pushed

WORD = "sunflower"
SHAPES = {
    "ai/data.json": json.dumps({"providers": [{"name": "x", "k": WORD}]}),
    "remotely-save/data.json": json.dumps({"readme": "Do not edit.", "d": WORD[::-1]}),
    "mail/accounts/work.yaml": f"kennwort: {WORD}\n",
    "sync/store.db": b"\0\0\0" + WORD.encode(),
    "lock/data.json.bak": '{"pin": [4, 8, 1, 5]}',
}
FINE = {
    "ai/main.js": "const token = this.lexer2.nextToken0123456789",
    "ai/manifest.json": '{"id": "ai", "author": "Sam", "authorUrl": "https://example.org"}',
    "ai/styles.css": "a {}",
    "obsidian-tasks-plugin/data.json": '{"globalFilter": "#task"}',
    "templater-obsidian/data.json": '{"templates_folder": "T", "enabled_templates_hotkeys": ["T/a.md"]}',
}


@pytest.mark.parametrize("config", [".obsidian", ".phone", "settings", "Work/.obsidian"])
def test_nothing_that_a_plugin_stores_is_pushed(server, remote, config):
    fine = {f"{config}/plugins/{path}": content for path, content in FINE.items()}
    fine |= {f"{config}/app.json": "{}", f"{config}/hotkeys.json": '{"ai:set-token": [{"key": "K"}]}'}
    fine |= {"Projects/plugins/synth/Ideas.md": "A\n", "Projects/plugins/synth/patch.json": "{}"}
    stored = {f"{config}/plugins/{path}": content for path, content in SHAPES.items()}
    for path, content in (fine | stored).items():
        server.write(path, content)
    done = server.brain().backup.run()
    assert (done.exchange.problems, pushed(remote), set(done.lacking.plugin_data)) == ([], fine.keys(), stored.keys())


@pytest.mark.parametrize("field", ['"token": "abc"', '"x": {"apiKey": "abc"}', '"secrets": [\n"abc"\n]'])
def test_a_plugin_that_had_no_keys_is_held_back_once_it_has_one(server, remote, field):
    path = ".obsidian/plugins/dataview/data.json"
    server.write(path, '{\n"secrets": [\n],\n"dataviewJsKeyword": "js"\n}')
    assert server.sync().problems == []
    server.write(path, f'{{\n{field},\n"dataviewJsKeyword": "js"\n}}')
    assert server.sync().problems[0].startswith(f"{path} is not backed up")
    assert "abc" not in git(remote, "show", f"main:{path}")


def test_tracked_settings_stay_as_they_were_pushed_and_each_machine_keeps_its_own(server, laptop, remote):
    path = ".obsidian/plugins/ai/data.json"
    server.write(path, '{"k": ""}')
    server.brain(backup_allow=path).backup.sync()
    meet(server, laptop)
    laptop.write(path, f'{{"k": "{WORD}"}}')
    server.write(path, '{"k": "", "model": "small"}')
    server.brain(backup_allow=path).backup.sync()
    laptop.write("a.md", "A\n")
    assert laptop.sync().problems == []
    (server.vault / path).unlink()
    server.sync()
    assert laptop.sync().problems == []
    assert WORD in laptop.read(path) and WORD not in git(remote, "log", "-p", "--all") and pushed(remote) == {"a.md"}


@pytest.mark.parametrize("path", [".obsidian/plugins/ai/data.json", ".obsidian/plugins/calendar/data.json", ".env"])
def test_a_key_in_earlier_commits_is_not_pushed_but_the_notes_are(home, remote, tmp_path, path):
    home.write("a.md", "A\n")
    home.write(path, json.dumps({"token": WORD}))
    for command in ("init -q -b main", "add .", "commit -qm First", f"rm -q {path}", "commit -qm Second"):
        git(home.vault, *command.split())
    done = home.brain().backup.turn_on(str(remote))
    assert done.on and path in done.exchange.error and path in done.lacking.stopped
    assert pushed(remote, f"brain-spare/{done.machine}") == {"a.md"} and WORD not in git(remote, "log", "-p", "--all")
    git(tmp_path, "init", "-q", "--bare", "own.git")
    home.brain().backup.turn_on(str(tmp_path / "own.git"))
    git(home.vault, "push", "-q", "origin", "main")
    assert home.brain().backup.sync().problems == []
    assert home.brain().backup.turn_on(str(remote)).exchange.error
    restored = Machine(tmp_path / "restored")
    restored.brain().backup.turn_on(str(remote))
    assert "git clone -b brain-spare/" in restored.notices[0]


@pytest.mark.parametrize(("settings", "is_pushed"), [({"recent": 2}, True), ({"apiKey": WORD}, False)])
def test_settings_that_the_user_keeps_on_the_remote_stop_nothing_until_they_gain_a_key(
    home, remote, settings, is_pushed
):
    path = ".obsidian/plugins/recent-files/data.json"
    home.write("a.md", "A\n")
    home.write(path, json.dumps({"recent": 1}))
    for command in (
        "init -q -b main",
        "add .",
        "commit -qm First",
        f"remote add origin {remote}",
        "push -qu origin main",
    ):
        git(home.vault, *command.split())
    home.write(path, json.dumps(settings))
    git(home.vault, "commit", "-qam", "Second")
    assert (home.brain().backup.turn_on().exchange.error is None) == is_pushed
    assert WORD not in git(remote, "log", "-p", "--all")
