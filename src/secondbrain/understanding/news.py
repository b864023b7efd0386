"""News of a client, and progress on a goal, in the sentences that the rules have found nothing else in."""

from dataclasses import replace

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.people import cards
from secondbrain.understanding import titles, verbs
from secondbrain.understanding.context import Context
from secondbrain.understanding.goals import goal_served
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.statements import MAX_SENTENCE_LENGTH, sentences_of
from secondbrain.vault.entries import Entry

_WORDS = Lexicon("news")


def read_news(entry: Entry, found: list[Intent], context: Context) -> list[Intent]:
    """`found` is what else the entry holds."""
    if entry.speaker is not None:
        return _forwarded(entry, context)
    news: list[Intent] = []
    about_client = None  # where the last sentence's news of a client began
    for start, end, _ in sentences_of(entry.text):
        sentence = entry.text[start:end]
        own = [intent for intent in found if sentence in intent.quote and intent.effect != "mention"]
        if len(sentence) > MAX_SENTENCE_LENGTH or any(intent.is_order or not intent.writes for intent in own):
            continue
        said, kinds = (
            lowered(titles.plain(sentence)),
            {"task" if one.effect == "task" else one.kind for one in own if one.effect != "change"},
        )
        words = Intent(kind="crm_update", quote=sentence, start=start)
        deed = _WORDS.compiled(r"(?:{own},? )*(\S+)").match(said)
        is_deed = (
            not kinds
            and deed
            and verbs.tells_of_the_past(deed[1])
            and not ("?" in said or _WORDS.search("no_progress", said))
        )
        is_progress = (is_deed and not own) or _WORDS.match("progress_label", said)
        if is_progress and (goal := goal_served(said, context.goals)):
            news.append(replace(words, kind="goal_progress", title=titles.title(sentence), goal=goal.title))
        names_one = cards.new_card(context.workspace.layout, sentence) or any(cards.named_in(sentence, context.cards))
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
    terms = _WORDS.compiled(r"(?:{before_a_term} )?(?:[$€£]?\d[\d ,.]*{thousands}?[.!]*$|{term}\b)").match(said)
    return bool(_WORDS.match("same_subject", said) or terms or cards.new_card(context.workspace.layout, news))


def _tells_before_task(sentence: str, own: list[Intent]) -> bool:
    said = lowered(sentence)
    verb = next(lowered(intent.title).split()[0] for intent in own if intent.effect == "task")
    return verbs.tells_of_the_past(said[: max(said.find(verb), 0)]) or bool(_WORDS.match("awaited", said))


def _forwarded(entry: Entry, context: Context) -> list[Intent]:
    """Someone else's words make no task and change no deal. They go on the sender's card, if there is one."""
    named = cards.named_in(entry.speaker or "", context.cards)
    is_known = len(named.sure) == 1 and not named.unsure
    return [Intent(kind="crm_update", quote=entry.text, client=named.sure[0].path)] if is_known else []
