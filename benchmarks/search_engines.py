"""How long tantivy takes to pick a search's notes, beside SQLite's FTS5 on the terms of the same index.

python -m benchmarks.search_engines INDEX.db QUERIES.json

`benchmarks.speed --large --keep FOLDER` leaves both in FOLDER/large.
"""

import json
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from benchmarks.common import table
from secondbrain.index import database
from secondbrain.index.postings import FIRST_ROWS, Forms
from secondbrain.index.postings_folder import PostingsFolder
from secondbrain.index.search import CANDIDATE_NOTES
from secondbrain.index.vocabulary import Vocabulary

Engine = Callable[[list[Forms]], object]


def fts5(file: Path, rows: Iterable[str], limit: int) -> Engine:
    db = sqlite3.connect(file)
    db.execute("""create virtual table rows using fts5 (terms, content='', tokenize="ascii tokenchars '+#.-_@:'")""")
    with db:
        db.executemany("insert into rows values (?)", zip(rows))

    def pick(words: list[Forms]) -> object:
        match = " OR ".join(f'"{form}"' for forms in words for form in forms)
        return db.execute("select rowid from rows(?) order by bm25(rows) limit ?", (match, limit)).fetchall()

    return pick


def main(index_file: str, queries_file: str) -> None:
    index = database.connect(Path(index_file))
    postings = PostingsFolder(Path(index_file).with_name("postings")).ask(index, lambda postings: postings)
    found = map(Vocabulary(index, postings).terms, json.loads(Path(queries_file).read_text()))
    queries = [words for terms in found if (words := [term.forms for term in terms if term.forms])]
    notes = [terms for (terms,) in index.execute("select terms from bodies")]
    passages = (row for terms in notes for row in terms.split("\n"))
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as folder:
        engines: dict[str, Engine] = {
            "tantivy, passages": lambda words: list(islice(postings.by_words(words), CANDIDATE_NOTES)),
            "FTS5, passages": fts5(Path(folder, "passages.db"), passages, FIRST_ROWS),
            "FTS5, whole notes": fts5(Path(folder, "notes.db"), notes, CANDIDATE_NOTES),
        }
        for name, pick in engines.items():
            times = []
            for words in queries:
                started = time.process_time()
                pick(words)
                times.append(1000 * (time.process_time() - started))
            rows.append([name, *(f"{each:.1f}" for each in (median(times), quantiles(times, n=20)[-1], max(times)))])
    table(["Engine", "p50, CPU ms", "p95", "Slowest"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
