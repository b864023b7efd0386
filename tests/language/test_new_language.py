import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from secondbrain.language import lexicon, stemmers
from secondbrain.language.redaction import redact

ITALIAN = {
    "words": "letters = 'a-zàèéìòù'\nstemmer = 'italian'\ncommon = 'il di che per gli della'",
    "calendar": "[weekday]\nfriday = 'venerdì'\n[month]\n5 = 'maggio'\n[unit]\nweeks = 'settiman[ae]'",
    "due": "at = 'alle'\nat_or_by = 'alle'\nglue = 'alle'\nwithin = 'tra'\n[named]\n1 = 'domani'",
    "repeats": "every = 'ogni'",
    "periods": "hint = 'ieri'\n[days_ago]\n1 = 'ieri'",
}
READ_ITALIAN = """
import sys
from datetime import datetime
from pathlib import Path
from secondbrain.language import lexicon
lexicon.FOLDER = Path(sys.argv[1])
from secondbrain.language import periods, stemmers, words
from secondbrain.understanding.dates import read_timing
now = datetime(2026, 3, 10, 9)
for said in ("pagare domani alle 15:30", "pagare ogni venerdì", "pagare tra 2 settimane", "pagare 3 maggio"):
    print(*vars(read_timing(said, now, "unknown")).values())
print(periods.find_period("ieri", now.date()))
print(*words.content_stems("gli amici della montagna"))
print(stemmers.VERSION)
"""


def test_a_new_language_is_read_by_its_data_alone(tmp_path):
    folder = shutil.copytree(lexicon.FOLDER, tmp_path / "lexicons")
    (folder / "it").mkdir()
    for subject, text in ITALIAN.items():
        (folder / "it" / f"{subject}.toml").write_text(text, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-c", READ_ITALIAN, str(folder)]
    *lines, version = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert lines == [
        "pagare 2026-03-11 15:30 None",
        "pagare 2026-03-13 None every week on Friday",
        "pagare 2026-03-24 None None",
        "pagare 2026-05-03 None None",
        "2026-03-09",
        "amic montagn",
    ]
    assert version != stemmers.VERSION  # so the index is made again


def test_a_language_without_catalogues_is_not_replied_in():
    assert "ja" in lexicon.known()
    assert "ja" not in lexicon.languages()
    assert lexicon.nearest("ja-JP") == lexicon.USUAL


def test_every_name_from_another_subject_exists():
    """A misspelt one would match nothing, and say nothing."""
    package = Path(lexicon.__file__).parents[1]
    texts = [file.read_text(encoding="utf-8") for file in lexicon.FOLDER.glob("*/*.toml")]
    for file in package.rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        texts += [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    subjects = {file.stem for file in lexicon.FOLDER.glob("*/*.toml")}
    named = {found for text in texts for found in re.findall(r"\{([a-z_]+):([a-z_][a-z_.\d]*)\}", text)}
    assert [one for one in named if one[0] in subjects and not lexicon.Lexicon(one[0]).spelt(one[1])] == []


@pytest.mark.parametrize("text", ["xoxb-abcdefghij", "пароль: abcde1", "x://:abc@h", "-----BEGIN PRIVATE KEY-----"])
def test_the_shortest_credentials_are_not_taken_for_plain_prose(text):
    assert redact(text).found
