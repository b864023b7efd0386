"""News of a client, and progress on a goal, in the sentences that the rules have found nothing else in."""

import re
from dataclasses import replace

from secondbrain.language.lexicon import lowered
from secondbrain.people import cards
from secondbrain.understanding import titles, verbs
from secondbrain.understanding.context import Context
from secondbrain.understanding.goals import goal_served
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.statements import MAX_SENTENCE_LENGTH, sentences_of
from secondbrain.understanding.todos import implied
from secondbrain.vault.entries import Entry

_NO_PROGRESS = re.compile(
    r"n't\b|\?|\b(?:not|no|never|skipped|missed|failed|forgot|wish|wanted|should|would|if|worried|tired|postponed"
    r"|не|бы|если|пропустила?|забыла?|хотела?|отложила?)\b"
)
# Someone else's deed is not the user's progress: the verb comes first, or after "I".
_OWN_DEED = re.compile(
    r"(?:(?:today|yesterday|just|finally|so|i've|we've|i|we|have|сегодня|вчера|наконец-то|наконец|я|мы),? )*(\S+)"
)
_SAME_SUBJECT = re.compile(r"(?:they|he|she|their|они|он|она)\b")
_TERMS = re.compile(
    r"^(?:(?:the|about|for|на|за) )?(?:[$€£]?\d[\d ,.]*(?:k|m|тыс\w*)?[.!]*$"
    r"|(?:budget|price|deadline|contact|бюджет|цена|срок|контакт)\b)"
)


def read_news(entry: Entry, found: list[Intent], context: Context) -> list[Intent]:
    """`found` is what else the entry holds."""
    if entry.speaker is not None:
        return _forwarded(entry, context)
    news: list[Intent] = []
    about_client = None  # where the last sentence's news of a client began
    for start, end, _ in sentences_of(entry.text):
        sentence = entry.text[start:end]
        own = [intent for intent in found if sentence in intent.quote]
        if len(sentence) > MAX_SENTENCE_LENGTH or any(intent.is_order or not intent.writes for intent in own):
            continue
        said, kinds = lowered(titles.plain(sentence)), {intent.kind for intent in own if intent.effect != "change"}
        words = Intent(kind="crm_update", quote=sentence, start=start)
        deed = _OWN_DEED.match(said)
        is_deed = not kinds and deed and verbs.tells_of_the_past(deed[1]) and not _NO_PROGRESS.search(said)
        is_progress = (is_deed and not own) or re.match(r"(?:progress|прогресс):", said)
        if is_progress and (goal := goal_served(said, context.goals)):
            news.append(replace(words, kind="goal_progress", title=titles.title(sentence), goal=goal.title))
        names_one = cards.new_card(context.workspace, sentence) or any(cards.named_in(sentence, context.cards))
        # "Acme signed, so I need to invoice them" is news too; "send Acme the signed copy" is not.
        if names_one and (kinds <= {"decision"} or (kinds == {"task"} and _tells_before_task(sentence, own))):
            news.append(replace(words, deal_status=cards.deal_status(sentence)))
            about_client = start
        elif about_client is not None and not own and not is_deed and _goes_on(news[-1].quote, said, context):
            status = cards.deal_status(sentence) or news[-1].deal_status
            news[-1] = replace(news[-1], quote=entry.text[about_client:end], deal_status=status)
        else:
            about_client = None
    return news


def _goes_on(news: str, said: str, context: Context) -> bool:
    """Whether the next sentence is more of a client's news. All that follows "New client: Acme" is."""
    return bool(_SAME_SUBJECT.match(said) or _TERMS.search(said) or cards.new_card(context.workspace, news))


def _tells_before_task(sentence: str, own: list[Intent]) -> bool:
    said = lowered(sentence)
    verb = next(lowered(intent.title).split()[0] for intent in own if intent.kind == "task")
    return verbs.tells_of_the_past(said[: max(said.find(verb), 0)]) or implied.is_awaited(said)


def _forwarded(entry: Entry, context: Context) -> list[Intent]:
    """Someone else's words make no task and change no deal. They go on the sender's card, if there is one."""
    named = cards.named_in(entry.speaker or "", context.cards)
    is_known = len(named.sure) == 1 and not named.unsure
    return [Intent(kind="crm_update", quote=entry.text, client=named.sure[0].path)] if is_known else []
