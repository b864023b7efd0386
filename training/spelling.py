"""Count how each language of the corpus is spelt, for `language/recognition.py`.

`python -m training.spelling` writes each `spelling.toml`. With `--measure` it writes nothing, and scores each half of
the corpus's files by the counts of the other half.
"""

import math
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from secondbrain.language import lexicon, recognition
from training.marks import CORPUS, message

KEPT = 12_000  # runs of letters, in each language
RAREST = 3e-5  # a run that is in a smaller share of the words scores nothing
HEADER = "# How typical each run of letters is of the language. Written by `python -m training.spelling`.\n"


def messages(files: list[Path]) -> Iterator[str]:
    for file in files:
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                yield message(line).text


def counted(files: list[Path]) -> dict[str, int]:
    """A word counts by the root of its frequency, so that the rare words of a short message are known too."""
    words = Counter(lexicon.lowered(word) for message in messages(files) for word in recognition.words_of(message))
    runs: dict[str, float] = {}
    for word, count in words.items():
        for run in recognition.runs_of(word):
            runs[run] = runs.get(run, 0) + math.sqrt(count)
    rarest = RAREST * sum(map(math.sqrt, words.values()))
    kept = sorted(runs, key=lambda run: (-runs[run], run))[:KEPT]
    return {run: score for run in kept if (score := round(math.log(1 + runs[run] / rarest)))}


def corpus() -> dict[str, list[Path]]:
    """Of the languages that share the Latin alphabet. The others show by their letters."""
    latin = [code for code in lexicon.languages() if "a-z" in lexicon.data(code, "words")["letters"]]
    return {code: files for code in latin if (files := sorted(CORPUS.glob(f"{code}-*.txt")))}


def write() -> None:
    for code, files in corpus().items():
        scores, text = counted(files), HEADER
        for score in sorted(set(scores.values()), reverse=True):
            runs = " ".join(sorted(run for run in scores if scores[run] == score))
            text += f"{score} = '''\n{textwrap.fill(runs, 120)}\n'''\n"
        (lexicon.FOLDER / code / "spelling.toml").write_text(text, encoding="utf-8")


def measure() -> None:
    """Short texts are the cores of the to-dos, such as "comprar leche", with three words or fewer."""
    files = corpus()
    found: dict[tuple[str, str], list[tuple[str, ...]]] = {}
    for half in (0, 1):
        spellings = {code: counted(own[1 - half :: 2]) for code, own in files.items()}
        for code, own in files.items():
            marked = "".join(file.read_text(encoding="utf-8") for file in own[half::2])
            cores = [core for core in re.findall(r"\{todo[^{}\[]*\[([^\]<^]+)\]", marked) if len(core.split()) <= 3]
            for name, texts in (("messages", list(messages(own[half::2]))), ("short", cores)):
                said = filter(None, map(recognition.words_of, texts))
                found.setdefault((name, code), []).extend(recognition.by_spelling(words, spellings) for words in said)
    print("texts     language  number  right after its own  right after English")
    for (name, code), results in sorted(found.items()):
        kept = sum(code in possible for possible in results) / len(results)
        first = sum(code == (lexicon.USUAL if lexicon.USUAL in each else each[0]) for each in results) / len(results)
        print(f"{name:10}{code:10}{len(results):6}{kept:21.1%}{first:21.1%}")


if __name__ == "__main__":
    measure() if "--measure" in sys.argv else write()
