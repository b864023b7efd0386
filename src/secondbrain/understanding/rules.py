"""The reader that needs no model. Each sentence is an order, a request or a statement, and when in doubt the last.

It knows wording, and nothing of the tasks: words that are an order only if some task fits them come back as
tentative, together with what they are otherwise.
"""

import re
from dataclasses import replace

from secondbrain.language.lexicon import lowered
from secondbrain.understanding import deeds, pointers, speech, statements, todos, verbs
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.orders import WORDS, is_ours, read_clause, read_fragment
from secondbrain.understanding.statements import Sentence
from secondbrain.vault.entries import Entry

LONGEST_ORDER = 600  # characters; a longer sentence is dictation or pasted text
MOST_CLAUSES = 8  # of a sentence, that are tried as orders
LONGEST_SEARCH = 4  # words; more may be a statement that opens with "Search"
LEAD_LENGTH = 300
_BEFORE_AN_ORDER = rf"(?:{WORDS.any('polite')}|{WORDS.any('opening')})(?:[,.!:]? |,)+(?:[-—–] )?"


def read(entry: Entry, date_order: str, is_correction: bool = False) -> list[Intent]:
    if entry.speaker is not None:
        return []
    text, said = entry.text, list(statements.sentences_of(entry.text))
    if is_correction and (correction := read_clause(_bare(text)[1], "correction")):
        return [correction]
    if not said or not statements.is_spoken(entry):
        return statements.read_statements(entry, said, date_order)
    opening = said[0].start + len(_opening(text[said[0].start : said[0].end]))
    if verbatim := WORDS.match("verbatim", lowered(text[opening : said[0].end])):
        said[0] = said[0]._replace(start=opening + verbatim.end())
        return statements.read_statements(entry, said, date_order)
    whole = read_clause(text[opening:][:LONGEST_ORDER])
    if whole and whole.kind == "note" and whole.text:  # its words run to the end, over any number of lines
        return [replace(whole, quote=text[opening:], text=text[text.index(whole.text, opening) :])]
    return _Reader(entry, [*said[:-1], *_with_question_apart(text, said[-1])], date_order).read()


def is_filler(sentence: str) -> bool:
    return not re.search(r"\w", sentence) or bool(re.fullmatch(f"(?:{_BEFORE_AN_ORDER})+", _ended(sentence)))


class _Reader:
    def __init__(self, entry: Entry, said: list[Sentence], date_order: str) -> None:
        self._entry, self._date_order = entry, date_order
        self._said = [each for each in said if each.end - each.start <= statements.MAX_SENTENCE_LENGTH]
        self._spoken = [each for each in self._said if not is_filler(self._text(each))] or self._said[-1:]

    def read(self) -> list[Intent]:
        addressed = {each: self._addressed(each) for each in self._spoken}
        # What is plainly an order is not also read as a statement.
        plain = {
            each
            for each, found in addressed.items()
            if found and all(map(_is_plain, found)) and self._is_whole(each, found)
        }
        told = [each for each in self._said if each not in plain]
        stated = statements.read_statements(self._entry, told, self._date_order)
        for each, following in zip(told, [*map(self._text, told[1:]), ""], strict=False):
            stated += [
                Intent(kind="task_done", quote=self._text(each), start=each.start + at, deed=deed, sure=sure)
                for at, deed, sure in deeds.told_in(self._text(each), following)
            ]
        found: list[Intent] = []
        for sentence, intents in addressed.items():
            for intent in intents:
                others = [one for one in stated if _is_another_reading(one, intent, sentence)]
                stated = [one for one in stated if one not in others]
                found += self._with_alternatives(intent, others, self._text(sentence))
        return sorted(found + stated, key=lambda intent: intent.start)

    def _text(self, sentence: Sentence) -> str:
        return self._entry.text[sentence.start : sentence.end]

    def _is_whole(self, sentence: Sentence, found: list[Intent]) -> bool:
        return not found[0].lead.strip() or found[0].start == sentence.start

    def _addressed(self, sentence: Sentence) -> list[Intent]:
        """Its orders and requests, and what it says in passing of a task's fate."""
        text = self._text(sentence)
        following = next((each for each in self._said if each.start > sentence.start), sentence)
        if sentence.listed or following.listed or len(text) > LONGEST_ORDER:
            return []
        lead = "" if sentence == self._spoken[0] else self._entry.text[: sentence.start][-LEAD_LENGTH:]
        opening, clause = _bare(text)
        marked = text.rstrip("!.) ").endswith("?")
        request = self._request(sentence, clause, marked)
        is_polite = re.search(rf"\b{WORDS.any('polite')}\b", opening)
        if marked and (proposal := WORDS.match("proposing", lowered(clause))):
            found = _orders(clause[proposal.end() :], lead, len(self._spoken) == 1)
            found = found if found and (found[0].effect == "task" or is_ours(found[0].target)) else []
        elif request and request.kind in ("yes", "no"):
            found = []
        else:
            is_alone = len(self._spoken) == 1
            found = _before_a_condition(clause, lead, is_alone) or _orders(clause, lead, is_alone)
            found = found if is_polite or not marked else []
        if marked:  # "Can you cancel the dentist?" is no to-do, and no question either
            found = [replace(one, tentative=one.tentative and one.kind == "task") for one in found if one.is_order]
        is_asked = not found or (found[0].tentative and not marked and request and request.kind == "question")
        if request and is_asked and not (request.kind == "question" and is_polite and self._is_unclear(clause)):
            return [replace(request, start=sentence.start)]
        if not found and not marked and len(list(speech.corrections(text))) == 1:
            found = _within(text, lead)
        if found and found[0].is_order and found[0].effect == "change" and self._is_unclear(clause):
            found = [replace(found[0], tentative=False), *found[1:]]  # whatever it names, it is no to-do
        if not found and (is_polite or not marked) and self._is_unclear(clause):
            found = [Intent(kind="unclear", quote=text, is_order=True)]
        if not found and not marked and (unread := read_clause(clause, "unread")):
            found = [unread]
        if not found and not marked and len(self._spoken) == 1 and WORDS.match("continues", lowered(text)):
            found = [Intent(kind="follow_up", quote=text, title=clause, tentative=True)]
        return [replace(_if_unconditional(one, text), start=sentence.start + one.start) for one in found]

    def _request(self, sentence: Sentence, clause: str, marked: bool) -> Intent | None:
        """In the middle of a longer thought, a question is one that people put to themselves."""
        text, said = self._text(sentence), lowered(clause)
        if sentence not in (self._spoken[0], self._spoken[-1]):
            return None
        if found := read_clause(clause, "request"):
            if found.kind in ("yes", "no", "thank", "greet") and len(self._spoken) > 1:
                return None
            if not found.tentative:
                return replace(found, quote=text)
            if not verbs.has_finite_verb(lowered(found.title)):
                # With only its first word as the quote, the rest is kept as a statement.
                return replace(found, quote=text if len(found.title.split()) <= LONGEST_SEARCH else text.split()[0])
        asked = Intent(kind="question", quote=text, title=clause + "?" * marked)
        if marked and (opinion := WORDS.search("wants_an_opinion", said)):
            return replace(asked, kind="brainstorm", quote=clause[opinion.start() :], title=self._entry.text)
        if WORDS.match("wondering", said) or (not marked and WORDS.match("errand", said)):
            return None
        if (opener := WORDS.match("brainstorm", said)) and not said[opener.end() :][:1].isalnum():
            asked = replace(asked, kind="brainstorm")
        elif not (marked or WORDS.match("question", said)):
            return None
        elif WORDS.match("continues", lowered(text)) or WORDS.match("continues", said):
            asked = replace(asked, kind="follow_up")
        else:  # known by its mark alone, it may be anything in a language that we lack
            asked = replace(asked, tentative=not (WORDS.match("question", said) or WORDS.match("asking", said)))
        parts = re.split(r"[,;] | [-—–] ", clause)
        telling = [part for part in parts if len(part.split()) > 2 and not _asks(lowered(part))]
        return (
            replace(asked, quote=next(filter(lambda part: part not in telling, parts), "?"))
            if telling and len(parts) > 1
            else asked
        )

    def _is_unclear(self, clause: str) -> bool:
        said = lowered(clause)
        if (to_me := WORDS.match("to_the_speaker", said)) and verbs.is_common_verb(to_me["verb"]):
            return True
        if not (
            WORDS.fullmatch("unclear", said) or (len(self._spoken) == 1 and WORDS.fullmatch("unclear_alone", said))
        ):
            return False
        # "I need to tidy my task list" is a to-do all the same.
        is_ours_to_do = WORDS.match("verb", said) or WORDS.search("dropping", said)
        return bool(is_ours_to_do) or not todos.is_announced(clause)

    def _with_alternatives(self, intent: Intent, others: list[Intent], sentence: str) -> list[Intent]:
        deed = next((one for one in others if one.deed), None)
        if (
            deed and not intent.is_order and intent.kind in ("task_done", "task_cancelled")
        ):  # "Cancelled the gym" may finish a task
            intent, others = replace(intent, deed=deed.deed, sure=deed.sure), [one for one in others if one is not deed]
        elif intent.kind == "task_done" and not intent.is_order and not deeds.may_be_done(intent.quote):
            return others
        if intent.kind == "task" and intent.text:
            own = self._new_tasks(intent, sentence)
            return [replace(intent, text="", tentative=True, otherwise=tuple(own))] if intent.target else own
        return [
            replace(intent, quote=intent.quote if intent.effect == "request" else sentence, otherwise=tuple(others))
        ]

    def _new_tasks(self, order: Intent, sentence: str) -> list[Intent]:
        """The words after "remind me to" are read as any to-do is."""
        before = [line for line in [order.lead.strip()] if line]
        found = [task for line in order.text.split("\n") for task in todos.listed_tasks(line, self._timing, before)]
        made = [statements.as_task(replace(order, text="", target="", lead=""), task) for task in found]
        return [replace(one, quote=sentence, priority=order.priority or one.priority) for one in made if one.title]

    def _timing(self, text: str) -> Timing:
        return read_timing(text, self._entry.at, self._date_order)


def _orders(clause: str, lead: str, is_alone: bool) -> list[Intent]:
    """ "A and B" is two orders only if each is one alone: "remind me to call Ann and Bob" is one."""
    joints = re.finditer(rf"[,;]? {WORDS.any('joint')} |[,;] | (?={WORDS.any('next_order')})", lowered(clause))
    for joint in list(joints)[:MOST_CLAUSES]:
        head, tail = clause[: joint.start()], _bare(clause[joint.end() :])[1]
        if (first := _order(head, lead, is_alone)) is None:
            if (target := pointers.singled_out(head)) and (rest := _orders(tail, "", False)):
                return [replace(rest[0], target=target), *rest[1:]]
            continue
        rest = _orders(tail, "", False)
        # After free words, "… and cancel it" is more of those words, and so is "…, due Friday".
        is_separate = rest and rest[0].writes and (bool(rest[0].target) or not rest[0].tentative)
        if is_separate and (not (first.text or first.title or first.subtasks) or _names_its_kind(rest[0])):
            return [first, *rest]
    return list(filter(None, [_order(clause, lead, is_alone)]))


def _order(clause: str, lead: str, is_alone: bool) -> Intent | None:
    target = pointers.singled_out(_bare(lead.strip())[1]) if lead else ""
    found = read_clause(clause, is_alone=not lead or bool(target))
    if found is None and (fragment := read_fragment(clause)):
        found = fragment if is_alone or (fragment.target and fragment.priority) else None
    if found is None or (found.effect == "talk" and lead):
        return None
    return replace(found, target=target) if target and pointers.points_back(found.target) else replace(found, lead=lead)


def _within(sentence: str, lead: str) -> list[Intent]:
    """Clauses of a longer thought: "the workshop is off, so forget about the train"."""
    found = []
    spans = deeds.clauses(sentence)
    for start, end in spans[:MOST_CLAUSES] if len(spans) > 1 else ():
        before = (lead + sentence[:start])[-LEAD_LENGTH:]
        order = read_clause(_bare(sentence[start:end])[1], is_alone=False)
        is_about_ours = order and (order.effect == "change" or (order.kind == "task" and not order.text))
        if order and is_about_ours and (order.target or order.kind == "subtask"):
            found.append(replace(order, start=start, lead=before or " "))
    return found


def _before_a_condition(clause: str, lead: str, is_alone: bool) -> list[Intent]:
    condition = re.search(rf",? {WORDS.any('condition')} \w+ \w", lowered(clause))
    found = _orders(clause[: condition.start()], lead, is_alone) if condition else []
    is_change = all(one.effect == "change" and not (one.title or one.subtasks) for one in found)
    return [replace(one, sure=False, quote=clause) for one in found] if is_change else []


def _if_unconditional(intent: Intent, sentence: str) -> Intent:
    """ "If it rains, move the lawn" and "Tom said: cancel the hotel" are worth a question, and no more."""
    parts = [lowered(sentence[start:end]).strip() for start, end in deeds.clauses(sentence)]
    is_conditional = any(WORDS.match("condition", part) for part in parts)
    is_reported = intent.is_order and WORDS.search("reported", lowered(sentence[: intent.start]))
    return replace(intent, sure=False) if intent.effect == "change" and (is_conditional or is_reported) else intent


def _with_question_apart(text: str, sentence: Sentence) -> list[Sentence]:
    """ "Called the bank, what's due today?" is a statement and a question."""
    said = lowered(text[sentence.start : sentence.end])
    joints = re.finditer(r"[,;] | [-—–] ", said) if len(said) <= LONGEST_ORDER and not sentence.listed else ()
    for joint in joints:
        head, tail = said[: joint.start()], _bare(said[joint.end() :])[1]
        if _asks(head) or WORDS.match("condition", head):
            break
        is_told = len(head.split()) > 2 and (deeds.has_a_verb(head) or todos.is_announced(head))
        if is_told and said.endswith("?") and WORDS.match("question", tail) and not WORDS.match("brainstorm", tail):
            return [
                sentence._replace(end=sentence.start + joint.start()),
                sentence._replace(start=sentence.start + joint.end()),
            ]
    return [sentence]


def _is_plain(intent: Intent) -> bool:
    return intent.is_order and not intent.tentative and intent.effect != "request"


def _is_another_reading(stated: Intent, intent: Intent, sentence: Sentence) -> bool:
    """Whether both come from the same words."""
    if not sentence.start <= stated.start < sentence.end or stated.effect == "note":
        return False
    words = stated.deed or stated.title
    if stated.deed:
        return lowered(intent.quote) in lowered(words) or lowered(words).strip(" .!") in lowered(intent.quote)
    return lowered(words).partition(" ")[0] in re.findall(r"[\w'-]+", lowered(intent.quote))


def _names_its_kind(intent: Intent) -> bool:
    return (
        intent.kind in ("task", "subtask")
        or bool(intent.priority)
        or pointers.read_pointer(intent.target).noun == "task"
    )


def _asks(said: str) -> bool:
    return any(WORDS.match(name, _bare(said)[1]) for name in ("asking", "question", "brainstorm"))


def _ended(sentence: str) -> str:
    return lowered(sentence).rstrip(".!, ") + " "


def _opening(sentence: str) -> str:
    match = re.match(f"(?:{_BEFORE_AN_ORDER})*", lowered(sentence))
    return match[0] if match else ""


def _bare(sentence: str) -> tuple[str, str]:
    """The opening courtesies and fillers, and what they lead to."""
    sentence = speech.without_hesitations(sentence) or sentence
    opening = _opening(sentence)
    closing = re.search(rf"(?:,? {WORDS.any('closing')})*[\s.!?…]*$", lowered(sentence))
    assert closing is not None
    if len(opening) >= closing.start():
        return "", sentence.rstrip(".!?… ")
    return opening, WORDS.removed("aside", sentence[len(opening) : closing.start()])
