import importlib
import re
import tomllib
from pathlib import Path

import pytest

from secondbrain import plugins
from secondbrain.errors import ConfigError


def test_a_missing_extra_says_how_to_add_it():
    with pytest.raises(ConfigError) as caught, plugins.needs_extra("vectors", "It"):
        importlib.import_module("no_such_module")
    assert str(caught.value).startswith("It needs the vectors extra. Install again from your clone, as '.[vectors]'")


def test_the_extras_are_those_of_the_package():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = {name: brings for name, brings in project["optional-dependencies"].items() if brings}
    assert re.findall(r"\w+", extras.pop("all")[0])[1:] == sorted(extras) == list(plugins.EXTRAS)
    assert all(map(plugins.has_extra, extras))
