"""Cron, containers and some ssh sessions give a program no locale."""

import json

from tests.support import Home

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_names_arguments_and_output_are_utf8_whatever_the_locale(tmp_path):
    home, other = Home(tmp_path / "Zoë"), Home(tmp_path / "other")
    home.env |= ASCII
    home.write("Заметки/日本.md", "Le café est fermé.\n")
    other.brain().memory.write_entry("note", "Żółć", "Привет из Łodzi.")
    export = tmp_path / "вывоз.json"
    export.write_text(other.run("export", "--json").stdout, encoding="utf-8")

    [added] = home.json("import", str(export))["added"]
    assert not added.isascii()
    assert "Привет из Łodzi." in home.read(added)
    assert "Заметки/日本.md" in home.run("search", "fermé").stdout
    for text, arguments in (("Купить чай", ["Купить чай"]), ("Réserver", [])):  # standard input outlives the restart
        assert text in home.read(json.loads(home.run("add", *arguments, "--json", stdin=text).stdout)["path"])
    assert "Нет" in home.run("show", "Нет", code=1).stderr
