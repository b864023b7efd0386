"""The HTTP API. Each route calls one operation of the facade, and replies as that command's `--json` does."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Path, Query
from starlette.responses import Response

from secondbrain.brain.answers import Answers
from secondbrain.brain.captures import History, Inbox
from secondbrain.brain.conversation import Exchange, Material, Reply
from secondbrain.brain.days import Agenda
from secondbrain.brain.memory import Memory
from secondbrain.brain.notes import Notes
from secondbrain.brain.reading import Reading
from secondbrain.brain.tasks import Tasks
from secondbrain.config import core
from secondbrain.errors import ServiceError
from secondbrain.frontends.web import bodies
from secondbrain.frontends.web.bodies import CONVERSATION
from secondbrain.frontends.web.guard import FEED
from secondbrain.frontends.web.replies import TheBrain, answer, failure, reply
from secondbrain.frontends.web.schemas import replies, result_of

VERSION = version("secondbrain")
Limit = Annotated[int, Query(ge=1, le=1000)]
Day = Annotated[str, Query(max_length=100, description="A date, or plain words such as `last week`.")]
Name = Annotated[str, Query(max_length=200)]
RunId = Annotated[int, Path(ge=1, le=2**53)]

router = APIRouter(generate_unique_id_function=lambda route: route.name)
_TASK_CHANGED = replies("TaskChanged", result_of(Tasks.add))
_OVERVIEW = replies("Overview", result_of(Agenda.brief))


@router.get("/health", responses=replies("Health", {"status": str, "version": str, "read_only": bool, "notes": int}))
def health(brain: TheBrain) -> Response:
    """Whether the server is up and can read its vault."""
    read_only = brain.settings[core.READ_ONLY]
    return reply({"status": "ok", "version": VERSION, "read_only": read_only, "notes": brain.reading.count()})


@router.get("/context", responses=replies("Context", result_of(Memory.context)))
def context(
    brain: TheBrain,
    recent: Annotated[int, Query(ge=0, le=1000)] = 10,
    budget: Annotated[int | None, Query(ge=1, le=1_000_000, description="In tokens.")] = None,
    project: str = "",
    as_of: Day = "",
) -> Response:
    """What an agent should know at the start of a conversation. Private folders are left out."""
    return reply(brain.memory.context(recent, budget, project, as_of))


@router.get("/search", responses=replies("Results", result_of(Notes.search)))
def search(
    brain: TheBrain, q: str, limit: Limit = 10, kind: str = "", since: Day = "", until: Day = "", as_of: Day = ""
) -> Response:
    """Passages, the best first."""
    return reply(brain.notes.search(q, limit, kind, since, until, as_of))


@router.post("/entries", status_code=201, responses=replies("Written", result_of(Memory.write_entry), (200, 201)))
def write_entry(brain: TheBrain, entry: bodies.NewEntry) -> Response:
    """Write a memory entry. 200 means that the vault already had it."""
    written = brain.memory.write_entry(
        entry.kind,
        entry.title,
        entry.content,
        entry.tags,
        source="http",
        project=entry.project,
        supersedes=entry.supersedes,
    )
    return reply(written, 201 if written.new else 200)


@router.post("/captures", status_code=201, responses=replies("Captured", result_of(Inbox.add), (200, 201)))
def capture(brain: TheBrain, capture: bodies.Capture) -> Response:
    """Add a thought to the day's note. It is on disk before the reply. 200 means that its key was seen before."""
    key = capture.key and f"http:{capture.key}"
    if file := capture.file:
        attached = brain.inbox.upload(file.name, file.data(), capture.text, capture.at, key)
        return reply(attached, 201 if attached.run else 200)
    captured = brain.inbox.add(capture.text, capture.at, key=key)
    return reply(captured, 201 if captured.run else 200)


@router.post("/ask", responses=replies("Answer", result_of(Answers.ask), streams=True))
async def ask(brain: TheBrain, asked: bodies.Question) -> Response:
    """Answer from the notes, live sources or the files sent, with each sentence tied to its source."""

    def work(on_line: Callable[[str], None]) -> object:
        files = bodies.by_name(asked.files)
        try:
            return brain.answers.ask(
                asked.question,
                strict=asked.strict,
                quoted=asked.quoted,
                as_of=asked.as_of,
                sources=asked.sources,
                files=files,
                on_sentence=on_line,
            )
        except ServiceError:
            for name, data in files.items():  # a file that cannot be read is the caller's fault, and raises so
                brain.reading.document_text(name, data)
            raise

    return await answer(work, asked.stream, always_finish=False)


@router.post("/chat", responses=replies("ChatReply", Reply, streams=True))
async def chat(brain: TheBrain, said: bodies.Message) -> Response:
    """Say a thought, a question or an instruction. The conversation is remembered."""

    def work(on_line: Callable[[str], None]) -> object:
        files = bodies.by_name(said.files)
        materials = [Material(name, brain.reading.document_text(name, data)) for name, data in files.items()]
        return brain.conversation.say(
            said.message, said.conversation, key=said.key, materials=materials, on_line=on_line
        )

    return await answer(work, said.stream, always_finish=True)


@router.get("/chat", responses=replies("Exchanges", {"exchanges": list[Exchange]}))
def chat_history(brain: TheBrain, conversation: str = CONVERSATION, limit: Limit = 50) -> Response:
    """The conversation so far, the latest last."""
    return reply({"exchanges": brain.conversation.history(conversation, limit)})


@router.delete("/chat", responses=replies("Forgotten", {"forgotten": int}))
def forget_chat(brain: TheBrain, conversation: str = CONVERSATION) -> Response:
    """Erase the conversation. What it wrote to the vault stays."""
    return reply({"forgotten": brain.conversation.forget(conversation)})


@router.get("/notes/{path:path}", responses=replies("Note", result_of(Reading.text)))
def read_note(brain: TheBrain, path: str) -> Response:
    """A note, by its path in the vault or its name as in a link."""
    return reply(brain.reading.text(path))


@router.get("/tasks", responses=replies("Tasks", {"tasks": result_of(Tasks.list)}))
def list_tasks(brain: TheBrain, due: Day = "", closed: bool = False) -> Response:
    """Open tasks: those due by the day `due`, or all. `closed` adds those that are done or cancelled."""
    return reply({"tasks": brain.tasks.list(due or None, closed)})


@router.post("/tasks", status_code=201, responses=replies("TaskAdded", result_of(Tasks.add), (201,)))
def add_task(brain: TheBrain, task: bodies.NewTask) -> Response:
    """Add a task."""
    return reply(brain.tasks.add(task.title, task.due, task.time, task.priority, task.repeat, task.labels), 201)


@router.patch("/tasks/{id}", responses=_TASK_CHANGED)
def change_task(brain: TheBrain, id: str, change: bodies.TaskChange) -> Response:
    """Change a task's title, day, time, priority or repeat."""
    return reply(brain.tasks.change(id, change.title, change.due, change.time, change.priority, change.repeat))


@router.post("/tasks/{id}/complete", responses=_TASK_CHANGED)
def complete_task(brain: TheBrain, id: str) -> Response:
    """Tick a task off."""
    return reply(brain.tasks.complete(id))


@router.post("/tasks/{id}/cancel", responses=_TASK_CHANGED)
def cancel_task(brain: TheBrain, id: str) -> Response:
    """Call a task off."""
    return reply(brain.tasks.cancel(id))


@router.post("/tasks/{id}/reopen", responses=_TASK_CHANGED)
def reopen_task(brain: TheBrain, id: str) -> Response:
    """Open a done or cancelled task again."""
    return reply(brain.tasks.reopen(id))


@router.get("/agenda", responses=replies("Agenda", result_of(Agenda.days)))
def agenda(brain: TheBrain, when: Day = "") -> Response:
    """The events and the due tasks of today, or of the days that `when` names."""
    return reply(brain.agenda.days(when))


@router.get("/brief", responses=_OVERVIEW)
def brief(brain: TheBrain) -> Response:
    """Today on one screen: events, what is due or awaited, the people met, and the week's big thing."""
    return reply(brain.agenda.brief())


@router.get("/recap", responses=_OVERVIEW)
def recap(brain: TheBrain, when: Day = "") -> Response:
    """What happened today, or on the days that `when` names."""
    return reply(brain.agenda.recap(when))


@router.get("/people", responses=_OVERVIEW)
def people(brain: TheBrain, name: Name = "") -> Response:
    """Everyone with a card, or where things stand with `name`."""
    return reply(brain.agenda.people(name))


@router.get("/deals", responses=_OVERVIEW)
def deals(brain: TheBrain) -> Response:
    """Leads and deals, by their stage."""
    return reply(brain.agenda.deals())


@router.get("/waiting", responses=_OVERVIEW)
def waiting(brain: TheBrain) -> Response:
    """What others have promised, the soonest first."""
    return reply(brain.agenda.waiting())


@router.get("/lists", responses=_OVERVIEW)
def lists(brain: TheBrain, name: Name = "") -> Response:
    """The open items of every list, or of the list `name`."""
    return reply(brain.agenda.lists(name))


@router.api_route(FEED + "{name:path}", methods=["GET", "HEAD"], include_in_schema=False)
def calendar_feed(brain: TheBrain, name: str) -> Response:
    """The guard lets anyone come this far, since a phone's calendar cannot sign in. The name is the secret."""
    if not brain.agenda.opens(name):
        return failure(404, "There is no calendar at this address.")
    return Response(brain.agenda.exported(), media_type="text/calendar")


@router.get("/runs", responses=replies("Runs", {"runs": result_of(History.log)}))
def list_runs(brain: TheBrain, limit: Limit = 20) -> Response:
    """The runs that changed the vault, the latest first."""
    return reply({"runs": brain.history.log(limit)})


@router.get("/runs/{id}", responses=replies("RunDetails", result_of(History.show)))
def show_run(brain: TheBrain, id: RunId) -> Response:
    """One run, with its diff."""
    return reply(brain.history.show(id))


@router.post("/runs/{id}/undo", responses=replies("Undone", result_of(History.undo)))
def undo_run(brain: TheBrain, id: RunId) -> Response:
    """Reverse a run. `kept` lists what could not be put back without losing a later edit."""
    return reply(brain.history.undo(id))
