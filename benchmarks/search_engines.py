"""Which engine should pick a search's notes: FTS5 in three ways, and tantivy, on the terms of one vault's index.

pip install tantivy
python -m benchmarks.search_engines INDEX.db QUERIES.json

`benchmarks.speed --large --keep FOLDER` leaves both in FOLDER/large.
"""

import json
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks.common import table
from secondbrain.index.candidates import MOST_COMMON, Candidates
from secondbrain.index.search import CANDIDATE_NOTES
from secondbrain.index.vocabulary import Term, Vocabulary

ROWS = 5 * CANDIDATE_NOTES  # a note may have several of the best
Engine = Callable[[list[Term]], object]


def rows_of(index: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    return ((note, row) for note, terms in index.execute("select note, terms from bodies") for row in terms.split("\n"))


def fts5(db: sqlite3.Connection, name: str, limit: int) -> Engine:
    def pick(terms: list[Term]) -> object:
        query = f"select rowid from {name} where {name} match ? order by bm25({name}) limit {limit}"
        return db.execute(query, (" AND ".join(f"({term.match})" for term in terms),)).fetchall()

    return pick


def whole_notes(index: sqlite3.Connection, folder: Path) -> Engine:
    db = sqlite3.connect(folder / "notes.db")
    db.execute("""create virtual table notes using fts5 (terms, content='', tokenize="ascii tokenchars '+#.-_@:'")""")
    with db:
        db.executemany(
            "insert into notes (rowid, terms) values (?, ?)", index.execute("select note, terms from bodies")
        )
    return fts5(db, "notes", CANDIDATE_NOTES)


def with_tantivy(index: sqlite3.Connection, folder: Path) -> Engine:
    from tantivy import Document, Index, Occur, Query, SchemaBuilder

    fields = SchemaBuilder().add_unsigned_field("note", stored=True)
    schema = fields.add_text_field("terms", tokenizer_name="whitespace").build()
    theirs = Index(schema, str(folder))
    writer = theirs.writer(num_threads=1)
    for note, row in rows_of(index):
        document = Document(terms=row)
        document.add_unsigned("note", note)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    theirs.reload()
    searcher = theirs.searcher()

    def any_form(term: Term) -> Query:
        return Query.boolean_query([(Occur.Should, Query.term_query(schema, "terms", form)) for form in term.forms])

    def pick(terms: list[Term]) -> object:
        query = Query.boolean_query([(Occur.Must, any_form(term)) for term in terms])
        return [searcher.doc(address)["note"] for _, address in searcher.search(query, ROWS, count=False).hits]

    return pick


def main(index_file: str, queries_file: str) -> None:
    index = sqlite3.connect(f"{Path(index_file).absolute().as_uri()}?mode=ro", uri=True)
    vocabulary = Vocabulary(index)
    found = (
        [term for term in vocabulary.terms(text) if term.count] for text in json.loads(Path(queries_file).read_text())
    )
    queries = [sorted(terms, key=lambda term: term.count)[:MOST_COMMON] for terms in found if terms]
    ours = Candidates(index, vocabulary, None, None, True)
    makers: dict[str, Callable[[sqlite3.Connection, Path], Engine]] = {
        "FTS5, every passage scored": lambda *_: fts5(index, "passages", ROWS),
        "FTS5, hopeless passages passed over": lambda *_: lambda terms: ours.by_common(terms, "AND", CANDIDATE_NOTES),
        "FTS5, whole notes": whole_notes,
        "tantivy, passages": with_tantivy,
    }
    rows: list[list[object]] = []
    for name, make in makers.items():
        with tempfile.TemporaryDirectory() as folder:
            started, times = time.process_time(), []
            pick = make(index, Path(folder))
            built, size = time.process_time() - started, sum(file.stat().st_size for file in Path(folder).iterdir())
            for terms in queries:
                started = time.process_time()
                pick(terms)
                times.append(1000 * (time.process_time() - started))
        figures = median(times), quantiles(times, n=20)[-1], max(times)
        rows.append([name, *(f"{each:.1f}" for each in figures), f"{built:.0f} s, {size >> 20} MB" if size else "–"])
    table(["Engine", "p50, CPU ms", "p95", "Slowest", "Its own index"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
