"""A second look at the best passages for a search that asks something. A model reads each beside the question."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from secondbrain.index.prose import labelled, prose_of
from secondbrain.language import sentences

MOST_READ = 40  # passages
READ_IN_ALL, LONGEST, LONGEST_CUE = 7000, 900, 120  # characters, of which a thousand take a sixth of a second
PER_ODDS = 0.1  # of the score of all the query's words. It was fitted to model-written dialogues.

# Of a question and some passages: the log odds that each bears on it, or nothing if the model cannot be asked.
Reader = Callable[[str, list[str]], Sequence[float]]


def gains(db: sqlite3.Connection, question: str, best: Iterable[tuple[int, int]], read: Reader) -> list[float]:
    """For the first few of `best`, each a note and its passage. No gain is below 0, so those not read stay behind."""

    @cache
    def stored(note: int) -> tuple[str, list[str], list[tuple[int, int, str, str]]]:
        query = "select title, text, spans from notes join bodies using (note) where note = ?"
        title, text, spans = db.execute(query, (note,)).fetchone()
        return title, text.split("\n"), json.loads(spans)

    texts: list[str] = []
    for note, passage in best if sentences.asks(question) else ():  # mere words are not worth the wait
        if len(texts) == MOST_READ or sum(map(len, texts)) > READ_IN_ALL:
            break
        texts.append(_shown(*stored(note), max(passage, 0)))
    odds = read(question, texts) if len(texts) > 1 else []
    return [PER_ODDS * (each - min(odds)) for each in odds]


def _shown(title: str, lines: list[str], spans: list[tuple[int, int, str, str]], number: int) -> str:
    """Under its title and heading, and a reply after the question that it answers."""
    start, end, heading, speaker = spans[number]
    text = labelled(title, heading, speaker, prose_of(lines, start, end))[:LONGEST]
    first, last, _, asker = spans[number - 1]
    if number and speaker and asker and asker != speaker:
        asked = [each for each in sentences.split(prose_of(lines, first, last)) if sentences.asks(each)]
        return labelled("", "", asker, sentences.shorten(asked[-1], LONGEST_CUE)) + f" {text}" if asked else text
    return text
