"""The user's say on what was filed: a correction to one item, or the answer to a question."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.filing import pipeline, sync
from secondbrain.filing.executor import Executor
from secondbrain.inbox import missing
from secondbrain.language.lexicon import USUAL, lowered
from secondbrain.language.messages import Messages
from secondbrain.people import cards, names
from secondbrain.reports import daybook, questions
from secondbrain.reports.daily import item_line
from secondbrain.reports.items import Filed, Report, Unclear, Words, words_of
from secondbrain.reports.outlook import language, with_outlook
from secondbrain.reports.screening import screened
from secondbrain.understanding import drafts, lessons, titles
from secondbrain.understanding.context import Context, Conversation, shown_task
from secondbrain.understanding.intents import KINDS, Intent, Shown
from secondbrain.understanding.interpreter import Interpreter
from secondbrain.understanding.orders import read_clause
from secondbrain.understanding.pointers import points_back
from secondbrain.understanding.thoughts import read_note
from secondbrain.vault.entries import Entry
from secondbrain.workspace import Workspace

DAYS_CORRECTABLE = 30  # days with a filing, whose items the bot looks through
TAKE_BACK = "not a task"


class NoCorrectionError(UsageError):
    """The words are none of those that correct an item."""


@dataclass(frozen=True)
class Corrected:
    run: int | None  # None when it was so already
    item: Filed | Unclear
    text: str  # the item's new line in the report
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Answered:
    run: int | None
    text: str  # what came of it
    report: Report = field(metadata={"json": False})


def correct(workspace: Workspace, reference: str, words: str) -> Corrected:
    """`reference` is an item's number in the last report, or its id, which also reaches earlier reports."""
    day, old = find(workspace, reference.strip())
    context = Context(workspace, Conversation(is_correction=True))
    intent = _Correction(context, old).read(" ".join(words.split()))
    with workspace.writer.run("correction") as changes, workspace.index.steady():
        item = _put_right(executor := Executor(context, changes), old, intent)
        executor.finish()
        changes.summary = f"Corrected item {item.number} of {day}: {' '.join(words.split())}"
        changes.details = {"day": str(day), "item": asdict(item)}
    _learn_from_correction(workspace, old, item, changes.run_id)
    line = item_line(item, Messages("reports", language(workspace, item.quote)), workspace.today())
    return Corrected(
        changes.run_id, item, f"{item.number}. {line.painted()}", sync.after(workspace).problems if changes.run else []
    )


def find(workspace: Workspace, reference: str) -> tuple[date, Filed | Unclear]:
    journal = workspace.writer.journal
    if (last := daybook.last_shown(workspace)) is None:
        raise NotFoundError("Nothing has been filed yet, so there is nothing to correct.")
    if reference.isdigit():
        found = [(last, item) for item in daybook.day_report(journal, last).numbered if str(item.number) == reference]
    else:
        found = [(day, item) for day, item in daybook.about(journal, [reference]) if item.id == reference]
    if found:
        return found[-1]
    raise NotFoundError(f"The report of {last} has no item {reference}. `brain report` shows it.")


def answer(workspace: Workspace, number: int, words: str, step: str = "") -> Answered:
    """`words` are a yes, a no, or the number of a choice. A no changes nothing."""
    doubt = questions.find(workspace, number)
    intent, say = doubt.intent, Messages("reports", language(workspace, doubt.entry.text))
    most, said = max(len(intent.choices), 1), read_clause(words.strip(), "request")
    choices = {"no": 0, **({"yes": 1} if most == 1 else {}), **{str(place): place for place in range(1, most + 1)}}
    if is_of_a_speaker := intent.kind == questions.SPEAKER:
        choices = {lowered(each.id): place for place, each in enumerate(intent.choices, 1)} | choices
    if (choice := choices.get(said.kind if said else lowered(words.strip()))) is None:
        raise UsageError(
            f"Answer question {number} with {'yes' if most == 1 else f'a number from 1 to {most},'} or no."
        )
    report = Report(None, workspace.today())
    if doubt.missing:
        if choice:
            run = missing.put_back(workspace, doubt.missing)
            questions.withdraw(workspace, number)
            return Answered(run, say("put back", note=doubt.entry.path), replace(report, run=run))
        missing.let_go(workspace, doubt.missing)
    if is_of_a_speaker:
        report = pipeline.file_transcript(workspace, doubt.entry, intent.choices[choice - 1].id if choice else "", step)
    elif choice:
        chosen = list(intent.choices[choice - 1 : choice])
        interpreter = Interpreter(
            Context(workspace, Conversation(subjects=[chosen], fresh=chosen, language=doubt.language))
        )
        settled = replace(
            intent,
            sure=True,
            is_order=True,
            tentative=False,
            choices=(),
            then=(),
            task=None,
            target="",
            lead="",
            deed="",
        )
        reading = interpreter.validated(doubt.entry, [settled, *intent.then])
        report = pipeline.file(interpreter, [replace(reading, is_answer=True)], daybook.AT_ONCE, step=step)
    questions.close(workspace, number)
    if not (doubt.missing or doubt.entry.type == questions.TRANSCRIPT):  # someone else's to-do is still a to-do
        _learn_from_answer(workspace, intent, choice, report.run)
    lines = [item_line(item, say, report.date).painted() for item in screened(workspace, report).numbered]
    lines += [say("private", count=len(report.numbered) - len(lines))] * (len(lines) < len(report.numbered))
    return Answered(report.run, "\n".join(lines) or say("left as it is"), with_outlook(workspace, report, ahead=False))


def _learn_from_correction(workspace: Workspace, old: Filed | Unclear, new: Filed | Unclear, run: int | None) -> None:
    was, wanted = (each.kind if isinstance(each, Filed) else None for each in (old, new))
    if isinstance(old, Filed) and old.effect == "change":
        if wanted in (None, "task_reopened"):
            lessons.learn(workspace, old.quote, was, None, old.title, run)
    elif not (isinstance(new, Filed) and new.effect == "change"):  # a task that is then done or moved was a task
        lessons.learn(workspace, old.title if isinstance(old, Filed) else old.quote, was, wanted, "", run)


def _learn_from_answer(workspace: Workspace, asked: Intent, choice: int, run: int | None) -> None:
    was, wanted = (None, asked.kind) if choice else (asked.kind, None)
    if asked.effect == "task" and asked.title:
        lessons.learn(workspace, asked.title, was, wanted, "", run)
    elif asked.effect == "change" and not points_back(asked.target or asked.quote):
        for thing in asked.choices[choice - 1 : choice] if choice else asked.choices:
            lessons.learn(workspace, asked.quote, was, wanted, thing.text, run)


def _put_right(executor: Executor, old: Filed | Unclear, intent: Intent | None) -> Filed | Unclear:
    """With no intent, the item is taken back."""
    words = Words(**words_of(old))
    if isinstance(old, Filed) and intent and intent.effect == "change":
        new = executor.execute(intent, words)
        if new.effect != "change" or new.kind not in ("task_moved", "task_changed") or old.kind == "task_done":
            return new if new.new else old
        # It is still what it was filed as, so that taking it back takes back all of it.
        values = {name: getattr(new, name) for name in ("title", "due", "time", "priority", "repeat")}
        return replace(old, **values, kept_due=None, auto_due=old.auto_due and old.due == new.due)
    if isinstance(old, Filed):
        if (
            intent
            and (intent.kind, intent.title, intent.client, intent.goal) == (old.kind, old.title, old.client, old.goal)
            and old.effect != "change"
        ):
            return old
        executor.take_back(old)
    return executor.execute(intent, words) if intent else Unclear(**vars(words), reason="corrected")


class _Correction:
    def __init__(self, context: Context, item: Filed | Unclear) -> None:
        self._context, self._item = context, item
        self._interpreter = Interpreter(context, "filing")
        self._kind = item.kind if isinstance(item, Filed) else None

    def read(self, words: str) -> Intent | None:
        """The words are said of the item, which is what "it" means."""
        item, conversation = self._item, self._context.conversation
        task = self._context.tasks.get(item.task or "") if isinstance(item, Filed) else None
        if isinstance(item, Filed) and item.task and not task:
            subject = Shown("task", item.title, id=item.task)
        else:
            subject = shown_task(task) if task else Shown("thought", self._content())
        conversation.subjects, conversation.fresh = [[subject]], [subject]
        entry = Entry(item.path, 0, 0, self._context.workspace.spoken(), "text", words, item.entry, False, False)
        found = self._interpreter.by_rules(entry)
        if found and found[0].kind == "correction":
            return None if found[0].title == "thought" else self._as_kind(found[0].title, found[0].target)
        if found and found[0].title and found[0].kind == "task_changed" and self._kind and not task:
            return self._retitled(found[0].title)
        [reading] = self._interpreter.interpret(
            [entry],
            [replace(one, tentative=False) if one.effect == "change" and not one.target else one for one in found],
        )
        intent = reading.intents[0] if len(reading.intents) == 1 else None
        is_about_it = intent and (
            intent.task == task.id if task else found and found[0].effect == "change" and intent.effect == "task"
        )
        if intent and intent.problem and subject.kind == "task" and not task:
            raise NotFoundError(intent.problem)
        if not (intent and is_about_it and intent.sure) or intent.problem:
            raise NoCorrectionError(
                f"Cannot read {words!r} as a correction. Try `not a task`, `done`, a day such as `friday`, `no date`,"
                " a kind such as `idea` or `task`, `p1`, `title WORDS`, `client NAME` or `goal WORDS`."
            )
        return intent

    def _content(self) -> str:
        item = self._item
        note = read_note(item.quote)
        is_task = isinstance(item, Filed) and item.effect == "task"
        return (
            item.title
            if isinstance(item, Filed) and is_task
            else titles.plain(note.content if note and note.content else item.quote)
        )

    def _retitled(self, title: str) -> Intent:
        assert isinstance(self._item, Filed)
        if self._item.effect != "note":
            raise UsageError(
                f"Item {self._item.number} has no title: its words are a line in {self._item.destination}."
            )
        return replace(self._as_kind(self._item.kind, ""), title=drafts.as_title(title, titles.TITLE_LENGTH))

    def _as_kind(self, kind: str, name: str) -> Intent:
        """`name` is that of a client or a goal."""
        item, context = self._item, self._context
        if name and self._kind not in (None, kind):
            wanted, was = (
                "news of a client" if kind == "crm_update" else "progress",
                Messages("reports", USUAL)(self._kind or ""),
            )
            raise UsageError(f"Item {item.number} is no {wanted}. First correct it to `not a {was}`.")
        if isinstance(item, Filed) and kind == "task" and item.kind in ("task_done", "task_cancelled"):
            return Intent(kind="task_reopened", quote=item.quote, task=item.same_as)
        title = item.title if isinstance(item, Filed) and item.kind == kind else titles.title(self._content())
        intent = Intent(kind=kind, quote=item.quote, title=title)
        if kind == "task" and self._kind != kind:
            intent = drafts.task_from(
                replace(intent, title=""),
                Shown("thought", self._content()),
                context.workspace.spoken(item.at),
                context.date_order,
            )
        elif KINDS[kind].effect == "card":
            status = None if item.is_forwarded else cards.deal_status(item.quote)
            card = self._card(name)
            # The name that was not known is known from now on.
            said = item.name if isinstance(item, Unclear) and not any(context.cards.find(item.name)) else ""
            details = (("alias", names.as_written(said)),) if said else ()
            intent = replace(intent, client=card.path, deal_status=status, details=details)
        elif name:
            goals = {goal.title for goal in context.goals if lowered(name) in lowered(goal.title)}
            if len(goals) != 1:
                raise UsageError(
                    f"{name!r} is in {'several' if goals else 'none'} of your goals. `brain goals` lists them."
                )
            intent = replace(intent, goal=goals.pop())
        entry = Entry(item.path, 0, 0, context.workspace.spoken(item.at), "text", item.quote, item.entry, False, False)
        intent = self._interpreter.validated(entry, [intent]).intents[0]
        if kind == "goal_progress" and intent.goal is None:
            raise UsageError("Say which goal: `goal WORDS`, with words from its title.")
        return intent

    def _card(self, name: str) -> cards.Card:
        known = self._context.cards
        named = known.find(name) if name else known.named_in(self._item.quote)
        found = named.sure or ((named.unsure or known.resembling(name)) if name else [])
        if len(found) == 1:
            return found[0]
        if not name:
            raise UsageError("Say which client: `client NAME`.")
        if found:
            raise UsageError(f"{name!r} may be {', '.join(card.names[0] for card in found)}. Give the whole name.")
        raise UsageError(f"No card is named {name!r}. To make one, capture “New client: {name.title()}” and file it.")
