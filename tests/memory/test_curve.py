import json
import os
from datetime import timedelta

import pytest

from secondbrain.errors import ConfigError
from secondbrain.memory.curve import Curve
from secondbrain.memory.reminder import resurface


def note(home, name, days, text="Bees need water.", more=""):
    home.write(f"{name}.md", f"---\ncreated: {home.now.date() - timedelta(days)}\n{more}---\n{text}\n")


def tiers(home):
    return {found.title: found.tier for found in home.brain().memory.recall(depth="deep", limit=99).notes}


def test_the_default_tiers_change_on_the_right_days():
    edges = {6: "core", 7: "active", 20: "active", 21: "warm", 40: "warm", 41: "cold", 59: "cold", 60: "archive"}
    assert {days: Curve().tier(days) for days in edges} == edges
    assert [Curve().strength(days) for days in (0, 10, 999)] == [1, 0.85, 0.1]


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"tiers": {"active": 7, "warm": 21, "cold": 60}}, ["active", "warm", "cold"]),
        ({"tiers": {"active": 0.5}}, ["core", "active", "active"]),
        ({"decay_rate": 0.05, "relevance_floor": 0.2}, ["core", "warm", "archive"]),
        ({"skip_patterns": ["b*"]}, ["core", None, "warm"]),
    ],
)
def test_the_config_file_is_honoured(home, config, expected):
    home.write(".memory-config.json", json.dumps(config).encode("utf-8-sig"))
    for name, days in zip("abc", (0, 10, 30), strict=True):
        note(home, name, days)
    assert list(map(tiers(home).get, "abc")) == expected


@pytest.mark.parametrize("config", ["{", "[]", '{"decay_rate": "fast"}', '{"relevance_floor": NaN}', '{"tiers": 3}'])
def test_a_bad_config_file_is_named(home, config):
    home.write(".memory-config.json", config)
    with pytest.raises(ConfigError, match=r"\.memory-config\.json"):
        home.brain().memory.stats()


def test_each_depth_reaches_its_tiers_and_search_reaches_all(home):
    for name, days in zip("abcde", (0, 10, 30, 50, 90), strict=True):
        note(home, name, days)
    reached = {
        depth: "".join(sorted(found.title for found in home.brain().memory.recall("bees", depth).notes))
        for depth in ("heartbeat", "normal", "deep", "creative")
    }
    assert reached == {"heartbeat": "ab", "normal": "abc", "deep": "abcde", "creative": "de"}
    assert len(home.brain().notes.search("bees", 10).hits) == 5
    assert set(home.brain().memory.stats().tiers.values()) == {1}


def test_opening_is_an_access_being_listed_is_not_and_neither_writes(home):
    for name in "abc":
        note(home, name, 90)
    before, brain = home.snapshot(), home.brain()
    brain.notes.search("bees", 10)
    brain.memory.recall("bees", "deep")
    brain.memory.show("a")
    brain.memory.touch(["b"])
    assert tiers(home) == {"a": "core", "b": "core", "c": "archive"}
    home.now += timedelta(30)
    assert (tiers(home)["a"], home.snapshot()) == ("warm", before)


def test_being_cited_is_an_access(home):
    note(home, "a", 90, "Bees need water in summer.")
    note(home, "b", 90, "The roof leaks.")
    home.brain().answers.ask("What do bees need?")
    assert tiers(home) == {"a": "core", "b": "archive"}


def test_a_pin_does_not_fade_and_comes_off_without_trace(home):
    home.write("a.md", "Bees need water.\n")
    home.brain().memory.pin(["a"])
    home.now += timedelta(9999)
    assert tiers(home) == {"a": "core"}
    home.brain().memory.pin(["a"], pinned=False)
    assert home.read("a.md") == "Bees need water.\n"


def test_writing_the_values_moves_no_note_and_pins_none(home):
    note(home, "new", 0)
    for name, days in (("cloned", 0), ("old", 90)):
        modified = (home.now - timedelta(days)).timestamp()
        os.utime(home.write(f"{name}.md", "No date.\n"), (modified, modified))
    expected, before, memory = {"new": "core", "cloned": "warm", "old": "archive"}, home.snapshot(), home.brain().memory
    assert (len(memory.decay().changed), tiers(home), home.snapshot()) == (3, expected, before)
    memory.decay(write=True)
    assert "relevance: 0.1\ntier: archive\n" in home.read("old.md")
    assert (tiers(home), memory.stats().pinned, memory.decay(write=True).run) == (expected, 0, None)


def test_only_a_faded_note_on_the_days_subject_resurfaces_and_then_rests(home):
    note(home, "fresh", 1, "The beginners workshop needs a pottery room.")
    note(home, "faded", 90, "A pottery workshop for beginners should have six seats.")
    note(home, "other", 90, "The workshop roof leaks.")
    today = "Plan the pottery workshop for beginners"
    assert [resurface(home.workspace(), today).path for _ in range(2)] == ["faded.md"] * 2
    home.now += timedelta(1)
    assert resurface(home.workspace(), today) is None


def test_the_daily_report_resurfaces_a_note(standard):
    note(standard, "faded", 90, "A pottery workshop for beginners should have six seats.")
    standard.brain().inbox.add("Idea: a pottery workshop for beginners in spring.")
    assert standard.brain().filing.process().resurfaced.path == "faded.md"


def test_weekdays_and_words_from_several_thoughts_bring_back_nothing(home):
    note(home, "faded", 90, "A pottery workshop for beginners on Tuesday or Thursday.")
    for today in ("Buy pottery\nSweep the workshop\nChess for beginners", "Workshop on Tuesday, not Thursday"):
        assert resurface(home.workspace(), today) is None
