"""Which rows hold which terms, as tantivy has them at one moment. A row is a passage, or a note's names."""

import math
from collections.abc import Iterable, Iterator, Sequence

from tantivy import DocAddress, Document, Index, Occur, Query, SchemaBuilder

from secondbrain.index.terms import PROPERTIES, QUESTION

SCHEMA = (
    SchemaBuilder()
    .add_integer_field("note", indexed=True, fast=True)
    .add_text_field("terms", tokenizer_name="whitespace")
    .add_text_field("names", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("sample", tokenizer_name="whitespace", index_option="basic")
    .build()
)
FIRST_ROWS = 512  # more are fetched if these do not suffice
# The notes that hold a common word are slow to count by its rows. So one note in so many is also posted whole,
SAMPLED_SHARE = 16
ENOUGH_SAMPLED = 400  # and so many of those give the number to within about 5%

Forms = Sequence[str]  # of one word
Wordings = Sequence[Sequence[str]]  # of one phrase, each as its terms in their order


def rows_of(note: int, stored: str) -> Iterator[Document]:
    """`stored` is the note's terms, as in `bodies`."""
    for number, line in enumerate(stored.split("\n")):
        own, _, context = line.partition("\t")
        row = Document()
        row.add_integer("note", note)
        row.add_text("terms", own)
        if context := context.strip(f" \t{QUESTION}{PROPERTIES}"):
            row.add_text("terms", context)  # apart, so that no phrase runs on into a heading
        if number == 0:
            row.add_text("names", own)
            if note % SAMPLED_SHARE == 0:
                row.add_text("sample", stored)
        yield row


class Postings:
    def __init__(self, folder: str) -> None:
        index = Index.open(folder)
        index.config_reader("manual")
        self._searcher = index.searcher()

    def count(self, wordings: Wordings) -> int:
        """The rows that hold one of them."""
        return self._count(_any_of(wordings))

    def spread(self, form: str) -> tuple[int, int]:
        """The rows that hold it, and about how many notes do."""
        if not (rows := self._count(query := _term(form))):
            return 0, 0
        if (sampled := self._count(_term(form, "sample"))) >= ENOUGH_SAMPLED:
            return rows, sampled * SAMPLED_SHARE
        return rows, round(self._searcher.cardinality(query, "note"))

    def holding(self, wordings: Wordings) -> set[int]:
        """The notes that hold one of them."""
        rows = self._count(query := _any_of(wordings))
        return set(self._notes_of(self._searcher.search(query, rows, count=False).hits)) if rows else set()

    def by_words(self, words: Iterable[Forms], field: str = "terms") -> Iterator[int]:
        """The notes that hold any of them, by the BM25 score of their best row."""
        return self._ranked(_either(query for forms in words for query in self._weighted(forms, field)))

    def by_all_words(self, words: Iterable[Forms]) -> Iterator[int]:
        """The notes with a row that holds them all, the best first."""
        return self._ranked(_each(_either(self._weighted(forms, "terms")) for forms in words))

    def by_phrases(self, phrases: Iterable[Wordings]) -> Iterator[int]:
        """The notes with a row that holds them all, the best first."""
        return self._ranked(_each(map(_any_of, phrases)))

    def _weighted(self, forms: Forms, field: str) -> Iterator[Query]:
        """Left alone, a word's form in a seldom used language would pass for a rare word, and fill every place."""
        counts = {form: self._searcher.doc_freq(field, form) for form in forms}
        among = max(self._searcher.num_docs, total := sum(counts.values()))
        for form, count in counts.items():
            yield Query.boost_query(_term(form, field), rarity(total, among) / rarity(count, among))

    def _ranked(self, query: Query) -> Iterator[int]:
        """A tie goes to the later note. Tantivy would settle it by where its merges have left the rows."""
        seen: set[int] = set()
        limit, has_more = FIRST_ROWS, True
        while has_more:
            hits = self._searcher.search(query, limit, count=False).hits
            has_more, limit = len(hits) == limit, 4 * limit
            rows = sorted(zip([round(hit[0], 4) for hit in hits], self._notes_of(hits), strict=True), reverse=True)
            for score, note in rows:
                if has_more and score == rows[-1][0]:
                    break
                if note not in seen:
                    seen.add(note)
                    yield note

    def _count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def _notes_of(self, hits: list[tuple[float, DocAddress]]) -> list[int]:
        return self._searcher.fast_field_values("note", [hit[1] for hit in hits])  # type: ignore[return-value]


def rarity(count: int, among: int) -> float:
    """BM25's weight for a word that `count` of so many hold."""
    return math.log(1 + (max(among - count, 0) + 0.5) / (max(count, 1) + 0.5))


def _term(form: str, field: str = "terms") -> Query:
    return Query.term_query(SCHEMA, field, form, "freq")


def _any_of(wordings: Wordings) -> Query:
    return _either(Query.phrase_query(SCHEMA, "terms", [*each]) if each[1:] else _term(each[0]) for each in wordings)


def _either(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _each(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])
