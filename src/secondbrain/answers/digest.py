"""An answer from live sources without a model: what was found, in groups, each line cited."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.quotes import Quote, quotes
from secondbrain.language import words
from secondbrain.language.lexicon import USUAL
from secondbrain.language.messages import Messages
from secondbrain.language.sentences import shorten
from secondbrain.sources.document import Document

SENTENCES_OF_A_SUMMARY = 12  # from one page, file or document
SENTENCES_OF_AN_ANSWER = 5
LINE_LENGTH = 400


def digest(documents: Sequence[Document], topic: str) -> Answer:
    """Every commit, message or ticket gets a line. A text gives its opening sentences, or those on the `topic`."""
    stems = set(words.content_stems(topic))
    listed = [document for document in documents if document.headline]
    on_topic = {document for document in listed if stems and stems <= set(words.content_stems(document.text))}
    groups: dict[str, list[Document]] = {}
    if 0 < len(on_topic) < len(listed):
        groups[f"Mentioning {topic}"] = [document for document in listed if document in on_topic]
        documents = [document for document in documents if document not in on_topic]
    for document in documents:
        groups.setdefault(document.group if document.headline else document.title, []).append(document)

    lines: list[str] = []
    answer = Answer("", [], [], sum(map(len, groups.values())), 0)
    shown = total = 0
    for name, members in groups.items():
        items: list[tuple[Document, Quote]] = []
        for document in sorted(members, key=lambda document: document.date or date.min, reverse=True):
            if document.headline:
                items.append((document, _line(document)))
            else:
                every = list(quotes(_without_headings(document.text)))
                picked = _on_topic(every, stems) if stems else _opening(every, document.text)
                items += [(document, quote) for quote in picked]
                shown, total = shown + len(picked), total + len(every)
        if items:
            lines += ["", f"## {shorten(name, 200)}{_figures(members)}"]
        for document, quote in items:
            number = len(answer.sources) + 1
            location = document.location_of(quote.line)
            answer.sources.append(
                Source(number, document.title_at(quote.line), location, quote.verbatim, document.date)
            )
            answer.sentences.append(Sentence(shorten(quote.text, LINE_LENGTH), True, [number]))
            lines.append(f"- {answer.sentences[-1].text} [{number}]")
    notices = [f"Showing {shown:,} of {total:,} sentences."] if 0 < shown < total else []
    text = "\n".join(lines).strip() or Messages("answers", USUAL)("not in sources")
    return Answer(text, answer.sentences, answer.sources, answer.read, 0, notices=notices)


def _line(document: Document) -> Quote:
    about = ", ".join(filter(None, (document.author, str(document.date or ""))))
    line = document.text.count("\n", 0, max(document.text.find(document.headline), 0)) + 1
    return Quote(line, document.headline[:LINE_LENGTH], shorten(document.title, 240) + f" ({about})" * bool(about))


def _figures(members: list[Document]) -> str:
    if not members[0].headline:
        return ""
    authors = Counter(document.author for document in members if document.author)
    if len(members) < 5 or len(authors) < 2:
        return f" ({len(members):,})"
    most = ", ".join(f"{shorten(author, 60)} {count:,}" for author, count in authors.most_common(3))
    return f" ({len(members):,}; {'most by' if len(authors) > 3 else 'by'} {most})"


def _without_headings(text: str) -> str:
    """Blanked, with code fences and table rules, so that lines keep their numbers."""
    return re.sub(r"(?m)^(?:#{1,6} .*|```.*)$", "", text) if re.search(r"(?m)^[^#\s]", text) else text


def _on_topic(every: list[Quote], stems: set[str]) -> list[Quote]:
    held = [stems.intersection(words.content_stems(quote.text)) for quote in every]
    counts = Counter(stem for found in held for stem in found)
    scores = [sum(math.log(1 + len(every) / counts[stem]) for stem in found) for found in held]
    best = sorted(range(len(every)), key=lambda n: -scores[n])[:SENTENCES_OF_AN_ANSWER]
    return [every[n] for n in best if scores[n] and scores[n] >= scores[best[0]] / 2]


def _opening(every: list[Quote], text: str) -> list[Quote]:
    """The first sentence of each section, then of each paragraph, then any."""
    lines = text.split("\n")
    ranks, previous = [], 0
    for quote in every:
        gap = lines[previous : quote.line - 1]
        rank = 0 if not previous or any(line.startswith("#") for line in gap) else 1 if gap else 2
        ranks.append(rank + 2 * (len(quote.text) < 25))
        previous = quote.line
    best = sorted(range(len(every)), key=ranks.__getitem__)[:SENTENCES_OF_A_SUMMARY]
    return [every[n] for n in sorted(best)]
