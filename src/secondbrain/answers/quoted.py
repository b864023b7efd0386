"""An answer without a model: the vault's own sentences, each cited."""

import re
from dataclasses import replace
from datetime import date
from itertools import islice

from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.question import Question, range_notice, used_range
from secondbrain.answers.quotes import quotes
from secondbrain.answers.selection import PROPERTY_NAME, Pick, answers_as_fully, pick
from secondbrain.index.query import Query
from secondbrain.index.search import Results
from secondbrain.language.lexicon import language_of
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Period
from secondbrain.workspace import Workspace

HITS = 30
SENTENCES = 3
SENTENCES_OF_A_REVIEW = 8
_EMBED = r"[> ]*!\[\[[^\]]*\]\]"  # such as the player above a transcript


def quoted_answer(workspace: Workspace, question: str, as_of: date | None = None) -> Answer:
    asked = Question.read(question, workspace.now().date(), as_of)
    period, most = asked.period, SENTENCES_OF_A_REVIEW if asked.is_review else SENTENCES
    say = Messages("answers", language_of(question))
    with workspace.index.steady():
        if period and not asked.topic:
            return _overview(workspace, asked, period, say)
        results = workspace.index.search(asked.anywhere, HITS)
        picks = pick(question, results, most)
        if period is None:
            return _answer(results, picks, say)
        within = workspace.index.search(asked.within(period), HITS)
        dated = pick(question, within, most)
        if dated and answers_as_fully(dated, picks):
            return _answer(within, dated, say, period)
        if not picks:
            results = workspace.index.search(Query(asked.topic, as_of=as_of), HITS)
            picks = pick(question, results, most)
        widened = not picks or any(not period.first <= (p.hit.date or date.min) <= period.last for p in picks)
        return _answer(results, picks, say, period, widened)


def _overview(workspace: Workspace, asked: Question, period: Period, say: Messages) -> Answer:
    """For "what did I write last week?": the entries of those days, or else the opening of each note."""
    results = workspace.index.search(asked.within(period), 10_000)
    picks: dict[str, Pick] = {}
    for hit in results.hits[:HITS]:
        passages = [(entry.text, entry.line + 1) for entry in workspace.note(hit.path).entries]
        for text, line in passages or [(hit.text, hit.start_line)]:
            said = (quote for quote in quotes(text, line) if not re.fullmatch(_EMBED, quote.verbatim))
            for quote in islice(said, 1):
                picks.setdefault(quote.text, Pick(hit, quote, 0, 0))
    shown = list(picks.values())[:HITS]
    answer = _answer(results, shown, say, period)
    read = len({pick.hit.path for pick in shown})
    if len(picks) > len(shown) or len(results.hits) > HITS:
        answer.notices.append(say("latest", len(shown)))
    return replace(answer, read=read, omitted=len(results.hits) - read)


def _answer(
    results: Results, picks: list[Pick], say: Messages, period: Period | None = None, widened: bool = False
) -> Answer:
    sources = [
        Source(number, pick.hit.title, f"{pick.hit.path}:{pick.quote.line}", pick.quote.verbatim, pick.hit.date)
        for number, pick in enumerate(picks, 1)
    ]
    sentences = [Sentence(_labelled(pick, say), True, [number]) for number, pick in enumerate(picks, 1)]
    text = "\n".join(f"{sentence.text} [{sentence.citations[0]}]" for sentence in sentences)
    text = text or say("not in notes")
    notices = [f"{typed} → {meant}" for typed, meant in results.corrections.items() if picks]
    used = None
    if period:
        used = used_range(period, widened)
        notices.insert(0, range_notice(period, widened, say))
    return Answer(text, sentences, sources, len({hit.path for hit in results.hits}), 0, used, notices)


def _labelled(pick: Pick, say: Messages) -> str:
    """Someone else's "I" is not the user, and a replaced fact is not today's."""
    speaker, text = pick.hit.speaker, pick.quote.text
    if PROPERTY_NAME.match(pick.quote.verbatim) and pick.hit.kind != "daily":  # "rating: 7" does not say of what
        text = f"{pick.hit.title} — {text}"
    if pick.hit.superseded_by:
        text = say("superseded", text)
    is_forwarded = speaker and f"{speaker}:" not in pick.hit.text.replace("*", "")
    return f"{speaker}: {text}" if is_forwarded else text
