import random

from hypothesis import given
from hypothesis import strategies as st

from secondbrain.vault import frontmatter, yaml_text

TEXT = "---\n# why\nZip: 01234 # postal\nat: 12:30\ntags:\n  - a\n\nlast: 'x'\n---\nBody\n"


def test_values_stay_as_written():
    assert frontmatter.read(TEXT).values == {"zip": "01234", "at": "12:30", "tags": ["a"], "last": "x"}


def test_broken_yaml_costs_only_its_key():
    properties = frontmatter.read("---\ntitle: a: b: [\ntags: [x, y]\ndescription: >-\n---\n")
    assert (properties.text("title"), properties.list("tags")) == ("a: b: [", ["x", "y"])
    assert "broken YAML at line 2" in properties.problem


def test_an_edit_touches_only_its_key():
    edited = frontmatter.update(TEXT, {"tags": ["b"], "at": None, "new": "yes"})
    assert edited == "---\n# why\nZip: 01234 # postal\ntags:\n  - b\n\nlast: 'x'\nnew: \"yes\"\n---\nBody\n"


@given(st.text())
def test_any_value_is_read_back(value):
    assert frontmatter.read(frontmatter.update(TEXT, {"at": value})).values == frontmatter.read(TEXT).values | {
        "at": value
    }


def test_the_quick_reading_of_usual_properties_agrees_with_the_parser():
    chance, read = random.Random(1), 0
    pieces = [*"ab1é_ " * 6, *":#-,[]{}\"'\\&*!|>%@`?~./=\t\u00a0\u2028\x85", ": ", " #", "[[a]]"]

    def text():
        return chance.choice(["{}", "{}", '"{}"', "'{}'", "[{}]"]).format(
            "".join(chance.choices(pieces, k=chance.randrange(5)))
        )

    def line():
        return chance.choice(
            ["a: {}", "b-c:  {} ", "d:", "d:", "- {}", "  - {}", "  - {}", "  -", " {}", "e:{}"]
        ).format(text())

    for _ in range(20_000):
        source = "".join(f"{line()}\n" for _ in range(chance.randint(1, 4)))
        if values := yaml_text._usual(source):
            read += 1
            assert values == yaml_text._parsed(source), source
    assert read > 1000
