"""News of people and firms, and progress on goals, in an entry whose other intents are known."""

import re
from dataclasses import replace

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.local_models.clauses import NAMES, Affairs, Clause, Span, Tagged
from secondbrain.people import cards
from secondbrain.understanding import titles, verbs
from secondbrain.understanding.context import Context
from secondbrain.understanding.goals import goal_served, steps_in
from secondbrain.understanding.hearing import Hearing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.pieces import NAME, Heard, pieces_of, units
from secondbrain.vault.entries import Entry

_WORDS = Lexicon("news")
A_SALE = "A new client signed the contract, 12,000"
TOLD = 3  # words beside a to-do, from which its sentence is news too


def read_news(entry: Entry, found: list[Intent], context: Context, hearing: Hearing | None = None) -> list[Intent]:
    """Without `hearing`, only names that have cards are known, and a goal is known by its words."""
    if entry.speaker is not None:
        return _forwarded(entry, context)
    text, clauses = entry.text, hearing.clauses(entry) if hearing else None
    own = {
        (start, end): [one for one in found if text[start:end] in one.quote and one.effect != "mention"]
        for start, end in units(text, clauses or [])
    }
    asked = [span for span, intents in own.items() if any(not one.writes or one.effect == "card" for one in intents)]
    told = {span: intents for span, intents in own.items() if span not in asked}
    news = [_asked_for(entry, context, span) for span in told]
    if announced := next(filter(None, news), None):
        asked.append((announced.start, len(text)))
    heard = _heard(text, context, hearing.affairs(entry) if hearing else None, clauses)
    apart = [span for span in told if not _is_news(text, span, own[span], clauses)]
    for piece in pieces_of(text, heard, asked, apart):
        is_news = piece.stages or piece.details or (piece.start, piece.end) not in apart
        words = Intent(
            kind="crm_update" if is_news else "person", quote=text[piece.start : piece.end], start=piece.start
        )
        words = replace(words, title=piece.name, is_firm=piece.is_firm, is_declined=piece.tag == "whom")
        news.append(replace(words, deal_status=piece.deal_status, details=tuple(piece.details)))
    if announced:  # all that follows "New client: Acme" is about them
        after = [each for each in pieces_of(text, heard) if each.start >= announced.start and each.details]
        theirs = (detail for each in after if each.name in announced.title for detail in each.details)
        news = [replace(announced, details=tuple(theirs)), *(each for each in news if each and not each.client)]
    stated = {span: intents for span, intents in told.items() if not any(one.is_order for one in intents)}
    steps = _progress(text, stated, context, hearing, clauses or [])
    for sale in (each for each in news if each and each.deal_status == "won" and hearing):
        steps += _of_a_sale(sale, steps, context, hearing)
    return [*filter(None, news), *steps]


def _heard(text: str, context: Context, affairs: Affairs | None, clauses: list[Clause] | None) -> Heard:
    """The tagger alone can tell "Will do" from Will, but it misses a name now and then."""
    tagged = [each for each in affairs.tagged if each.tag not in NAMES or each.chance >= NAME] if affairs else []
    for start, end, named in context.cards.places_in(text):
        is_plain = " " in text[start:end] or (text[start].isupper() and re.search(r"\w,? $", text[:start]))
        if (is_plain or not affairs) and not any(each.start < end and start < each.end for each in tagged):
            tagged.append(Tagged("who" if all(card.sort == "person" for card in named.sure) else "firm", start, end))
    return Heard(
        Affairs(affairs.clauses if affairs else [], sorted(tagged, key=lambda each: each.start)),
        clauses,
        context.is_client,
    )


def _asked_for(entry: Entry, context: Context, span: Span) -> Intent | None:
    said = entry.text[span[0] :].partition("\n\n")[0].rstrip()
    if not (card := cards.new_card(context.workspace.layout_for(entry.path), entry.text[slice(*span)])):
        return None
    status = cards.deal_status(said) or card.deal_status or None
    return Intent(
        kind="crm_update", quote=said, start=span[0], title=card.names[0], client=card.path, deal_status=status
    )


def _is_news(text: str, span: Span, own: list[Intent], clauses: list[Clause] | None) -> bool:
    """ "Acme signed, so I need to invoice them" is. "Send Acme the signed copy" is not, nor is an idea."""
    kinds = {one.effect if one.effect == "task" else one.kind for one in own if one.effect in ("task", "note")}
    if any(one.is_order for one in own) or kinds - {"task", "decision"}:
        return False
    if "task" not in kinds:
        return True
    if clauses is not None:
        rest = (each for each in clauses if span[0] <= each.start < span[1] and each.label != "todo")
        return any(each.label == "event" or len(text[each.start : each.end].split()) > TOLD for each in rest)
    said = lowered(text[slice(*span)])
    verb = next(lowered(intent.title).split()[0] for intent in own if intent.effect == "task")
    return verbs.tells_of_the_past(said[: max(said.find(verb), 0)]) or bool(_WORDS.match("awaited", said))


def _progress(
    text: str, stated: dict[Span, list[Intent]], context: Context, hearing: Hearing | None, clauses: list[Clause]
) -> list[Intent]:
    found, remarks = [], {}
    for span, own in stated.items() if context.goals else ():
        sentence = text[slice(*span)]
        said = lowered(titles.plain(sentence))
        words = Intent(kind="goal_progress", quote=sentence, start=span[0], title=titles.title(sentence))
        deed = _WORDS.compiled(r"(?:{own},? )*(\S+)").match(said)
        is_deed = not own and deed and verbs.tells_of_the_past(deed[1]) and not _WORDS.search("no_progress", said)
        if _WORDS.match("progress_label", said) or (is_deed and not hearing and "?" not in said):
            found += [replace(words, goal=goal.title)] if (goal := goal_served(said, context.goals)) else []
        elif "?" not in said and not any(one.effect in ("goal", "note") for one in own):
            labels = {each.label for each in clauses if span[0] <= each.start < span[1]}
            if "done" in labels or not labels & {"todo", "event"}:
                remarks[sentence] = words
    steps = steps_in(list(remarks), context.unreached, hearing.worker) if hearing and remarks else []
    kinds = ("goal_progress", "goal_reached")
    return found + [replace(remarks[said], kind=kinds[is_last], goal=goal.title) for said, goal, is_last in steps]


def _of_a_sale(sale: Intent, steps: list[Intent], context: Context, hearing: Hearing | None) -> list[Intent]:
    """ "Halden said yes" does not sound like money to the model, but we know by now what it is."""
    goals = [goal for goal in context.unreached if all(each.goal != goal.title for each in steps)]
    words = Intent(kind="goal_progress", quote=sale.quote, start=sale.start, title=titles.title(sale.quote))
    return (
        [replace(words, goal=goal.title) for _, goal, _ in steps_in([A_SALE], goals, hearing.worker)] if hearing else []
    )


def _forwarded(entry: Entry, context: Context) -> list[Intent]:
    """Someone else's words make no task and change no deal. They go on the sender's card, if there is one."""
    named = context.cards.named_in(entry.speaker or "")
    is_known = len(named.sure) == 1 and not named.unsure
    return [Intent(kind="crm_update", quote=entry.text, client=named.sure[0].path)] if is_known else []
