"""An answer without a chat model: the vault's own sentences, each cited."""

from dataclasses import replace
from datetime import date

from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.choice import Choice, choose
from secondbrain.answers.evidence import PROPERTY_NAME, Pick, joined, passages
from secondbrain.answers.question import Question, range_notice, used_range
from secondbrain.answers.reading import SHOWN_WHOLE
from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Period
from secondbrain.language.recognition import language_of
from secondbrain.tasks.lines import made_from
from secondbrain.vault.markdown import plain
from secondbrain.workspace import Workspace

LINES_OF_AN_OVERVIEW = 30
_WORDS = Lexicon("questions")


def quoted_answer(workspace: Workspace, question: str, as_of: date | None = None) -> Answer:
    asked = Question.read(question, workspace.today(), as_of, workspace.project)
    say = Messages("answers", language_of(question))
    if asked.period and not asked.topic:
        return _overview(workspace, asked, asked.period, say)
    choice = choose(workspace, question, asked)
    asks_when = choice.picks and not as_of and _WORDS.search("asks.when", lowered(question))
    return _answer(choice, say, asked.period, _day_on_the_list(workspace, choice.picks, say) if asks_when else "")


def closest(choice: Choice) -> list[Source]:
    return [pick.source(number) for number, pick in enumerate(choice.closest, 1)]


def _overview(workspace: Workspace, asked: Question, period: Period, say: Messages) -> Answer:
    """For "what did I write last week?": the entries of those days, or else the opening of each note."""
    results = workspace.index.search(asked.within(period), 10_000)
    picks: dict[str, Pick] = {}
    for hit in results.hits[:LINES_OF_AN_OVERVIEW]:
        entries = [replace(hit, text=each.text, start_line=each.text_line) for each in workspace.note(hit.path).entries]
        for passage in passages(entries or [hit]):
            line = [quote for quote in passage.quotes if quote.line == passage.quotes[0].line]
            opening = joined(passage.hit, line) if len(passage.hit.text) <= SHOWN_WHOLE else line[0]
            picks.setdefault(opening.text, Pick(hit, opening))
    shown = list(picks.values())[:LINES_OF_AN_OVERVIEW]
    answer = _answer(Choice(results, shown, []), say, period)
    read = len({pick.hit.path for pick in shown})
    if len(picks) > len(shown) or len(results.hits) > LINES_OF_AN_OVERVIEW:
        answer.notices.append(say("latest", len(shown)))
    return replace(answer, read=read, omitted=len(results.hits) - read)


def _answer(choice: Choice, say: Messages, period: Period | None, remark: str = "") -> Answer:
    picks, results = choice.picks, choice.results
    sentences = [Sentence(_labelled(pick, say), True, [number]) for number, pick in enumerate(picks, 1)]
    sentences[:1] = [replace(first, text=first.text + remark) for first in sentences[:1]]
    lines = (
        f"{each.text}{_dated(pick, period, say)} [{each.citations[0]}]"
        for each, pick in zip(sentences, picks, strict=True)
    )
    notices = [f"{typed} → {meant}" for typed, meant in results.corrections.items() if picks]
    notices[:0] = [range_notice(period, choice.widened, say)] if period else []
    return Answer(
        "\n".join(lines) or say("not in notes"),
        sentences,
        [pick.source(number) for number, pick in enumerate(picks, 1)],
        len({hit.path for hit in results.hits}),
        0,
        used_range(period, choice.widened) if period else None,
        notices,
        closest=closest(choice),
    )


def _labelled(pick: Pick, say: Messages) -> str:
    """ "Rating: 7" does not say of what, someone else's "I" is not the user, and a replaced fact is not today's."""
    hit, text = pick.hit, pick.quote.text
    own = set(words.content_stems(text))
    title = "" if hit.kind == "daily" or hit.title == text else hit.title
    above = [title] if PROPERTY_NAME.match(pick.quote.verbatim) else [plain(hit.heading.rpartition(" > ")[2]) or title]
    subject = [hit.project, *(each for each in above if not set(words.content_stems(each)) <= own)]
    if any(subject):
        text = f"{', '.join(filter(None, subject))} — {text}"
    if hit.superseded_by or pick.is_earlier:
        text = say("superseded" if hit.superseded_by else "earlier", text)
    is_forwarded = hit.speaker and f"{hit.speaker}:" not in pick.quote.text
    return f"{hit.speaker}: {text}" if is_forwarded else text


def _dated(pick: Pick, period: Period | None, say: Messages) -> str:
    """An undated note has none, and the notice names a single day already."""
    day = pick.hit.date
    if day is None or (period and period.first == period.last == day):
        return ""
    return f" ({Messages('reports', say.language).dated(day, 'long day pattern')})"


def _day_on_the_list(workspace: Workspace, picks: list[Pick], say: Messages) -> str:
    """Of the one open task that was made of the answer. It may have been moved since, and "Friday" says little."""
    from secondbrain.tasks import actions

    entries = [(pick, entry) for pick in picks for entry in workspace.note(pick.hit.path).entries]
    said = [
        entry.id
        for pick, entry in entries
        if entry.text_line <= pick.quote.line <= entry.end_line and (pick is picks[0] or pick.is_earlier)
    ]
    dated = [task for task in actions.listed(workspace, None, False) if task.due and task.block] if said else []
    lines = {path: workspace.note(path).lines for path in {task.path for task in dated}}
    made = [task for task in dated if (origin := made_from(lines[task.path][task.line - 1])) and origin[1] in said]
    if len(made) != 1 or not (day := made[0].due):
        return ""
    return say(
        "on the list", made[0].title, Messages("reports", say.language).day(day, workspace.today(), made[0].time)
    )
