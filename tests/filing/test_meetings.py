import re
from datetime import date

import pytest

from secondbrain.filing import revisions
from secondbrain.inbox import transcripts
from secondbrain.vault import frontmatter
from tests.standins.deepgram import recording
from tests.standins.ollama import Ollama

TALK = [
    ("Ines Roth", "Morning. Can you hear me?"),
    ("Omar", "Yes, fine. Let me share my screen."),
    ("Ines Roth", "The fair is in May. Let's rent the corner stall."),
    ("Omar", "Agreed. I need to order the banner. And I'll call the printer tomorrow."),
    ("Ines Roth", "Omar, can you send me the price list by Friday?"),
    ("Omar", "Sure, no problem."),
    ("Ines Roth", "Could you also book the van?"),
    ("Omar", "No, sorry, I have no licence. Cancel the dentist."),
    ("Ines Roth", "Fine. I need to book the van. We decided to drop the raffle."),
]
OMARS = [("Call the printer", "03-12"), ("Send Ines the price list", "03-13"), ("Order the banner", None)]
PASTED = "\n".join(f"{name}: {words}" for name, words in TALK)
NOTE = "attachments/2026-03-11/fair (vtt).md"


def subtitles(form="vtt", talk=TALK):
    cues = []
    for n, (name, words) in enumerate(talk):
        said = f"<v {name}>{words}</v>" if form == "vtt" and name else f"{name}: {words}" if name else words
        point = "." if form == "vtt" else ","
        cues.append(f"{n + 1}\n00:{n:02}:05{point}000 --> 00:{n:02}:50{point}000\n{said}\n")
    return ("WEBVTT\n\n" * (form == "vtt") + "\n".join(cues)).encode()


def section(text, heading):
    found = re.search(rf"(?m)^## {heading}\n\n((?:- .*\n)+)", text)
    return re.sub(r"\[\[#\^sb-\w+\|(.*?)\]\]", r"@\1", found[1]).splitlines() if found else []


def places(desk):
    """The words that each task links to."""
    links = re.findall(r"- \[ \] (.*?) \[\[(.*?)#\^(sb-\w+)", desk.home.read("Tasks.md"))
    notes = {name: desk.home.read(desk.brain.workspace.find_note(name)) for _, name, _ in links}
    return {title: re.search(rf"(.*) \^{block}\n(?:\n|$)", notes[name])[1] for title, name, block in links}


@pytest.mark.parametrize("form", ["vtt", "srt"])
def test_subtitles_become_a_note_with_decisions_and_only_the_users_tasks(desk, form):
    desk.file("I need to see the dentist on Monday.", "Remind me to phone the dentist.")
    before = desk.tasks()
    added = desk.brain.inbox.upload(f"fair.{form}", subtitles(form), "Planning the fair. I'm Omar")
    unfiled, report = desk.home.snapshot(), desk.brain.filing.process()
    note = desk.home.read(added.note)
    assert section(note, "Decisions") == ["- Rent the corner stall @02:05", "- We decided to drop the raffle @08:05"]
    assert section(note, "My to-dos") == [
        "- Order the banner @03:05",
        "- Call the printer, Thu 12 Mar @03:05",
        "- Send Ines the price list, Fri 13 Mar @05:05",
    ]
    assert section(note, "To-dos") == ["- Ines Roth: Book the van @08:05"]
    assert set(desk.tasks()) == {*before, *OMARS}
    assert places(desk)["Send Ines the price list"] == "Omar: Sure, no problem."
    assert (report.items[0].title, report.questions, report.unclear) == ("fair (decisions: 2, your to-dos: 3)", [], [])
    assert all(link.target or link.anchor[1:] in note for link in desk.brain.workspace.note(added.note).links)
    desk.brain.history.undo()
    assert desk.home.snapshot() == unfiled


def test_it_asks_who_the_user_is_and_remembers_a_name(desk):
    desk.brain.inbox.upload("fair.vtt", subtitles())
    [question] = desk.brain.filing.process().questions
    assert (question.text, question.choices) == ("Which of the speakers in “fair” is you?", ["Ines Roth", "Omar"])
    assert (desk.tasks(), len(section(desk.home.read(NOTE), "To-dos"))) == ([], 4)
    desk.home.write(NOTE, desk.home.read(NOTE).replace("corner stall [[", "corner stall, number 9 [["))
    desk.brain.filing.answer(question.id, "omar")
    note = desk.home.read(NOTE)
    assert (desk.tasks(), section(note, "To-dos")) == (OMARS, ["- Ines Roth: Book the van @08:05"])
    assert section(note, "Decisions")[0] == "- Rent the corner stall, number 9 @02:05"
    assert len(section(note, "Decisions")) == 2
    report = desk.file(PASTED.replace("order the banner", "order the flyers"))
    assert (report.questions, set(desk.tasks())) == ([], {*OMARS, ("Order the flyers", None)})


def test_none_of_them_makes_no_task_and_the_note_can_say_otherwise_later(desk):
    desk.brain.inbox.upload("fair.vtt", subtitles())
    desk.brain.filing.answer(desk.brain.filing.process().questions[0].id, "no")
    assert (desk.tasks(), desk.properties(NOTE).text("me")) == ([], "none")
    desk.home.write(NOTE, frontmatter.update(desk.home.read(NOTE), {"me": "Ines"}))
    desk.brain.filing.process(note=NOTE)
    once = desk.home.snapshot()
    desk.brain.filing.process(note=NOTE)
    assert (desk.tasks(), desk.home.snapshot()) == ([("Book the van", None)], once)


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {words}",
        "**{name}:** {words}\n",
        "[00:0{n}:05] {name}: {words}",
        "{name} (0{n}:05): {words}",
        "{name}   {n}:05\n{words}\n",
        "[{name}] 10:0{n}:05\n{words}\n",
        "[11/03/2026, 09:0{n}] {name}: {words}",
        "00:0{n}:05\n\n{name}:\n{words}\n",
    ],
)
@pytest.mark.parametrize("as_file", [False, True])
def test_a_transcript_as_programs_lay_it_out(desk, layout, as_file):
    text = "\n".join(layout.format(name=name, words=words, n=n) for n, (name, words) in enumerate(TALK))
    desk.brain.inbox.upload("fair.txt", text.encode()) if as_file else desk.brain.inbox.add(text)
    desk.file(my_name="Omar Haddad")
    assert desk.tasks() == OMARS
    assert places(desk)["Order the banner"].endswith("I'll call the printer tomorrow.")


def test_the_words_before_a_pasted_transcript_are_the_users_own(desk):
    report = desk.file(f"Fair planning. Remind me to thank Ines.\n\n{PASTED.replace('Omar:', 'Me:')}")
    assert set(desk.tasks()) == {*OMARS, ("Thank Ines", None)}
    assert report.items[0].destination == "transcripts/2026-03-11-fair-planning.md"
    assert desk.brain.filing.process().entries == 0


def test_what_is_said_in_a_pasted_transcript_is_no_order_or_question_to_the_chat(desk):
    desk.brain.conversation.say("Remind me to pay the rent")
    said = f"{PASTED.replace('Omar:', 'Me:')}\nInes Roth: Hm. Undo that. What is on my list? Cancel the rent task."
    assert desk.brain.conversation.classify(said) == "thought"
    reply = desk.brain.conversation.say(said)
    assert (reply.ok, reply.sources, set(desk.tasks())) == (True, [], {*OMARS, ("Pay the rent", None)})
    assert desk.brain.filing.process().entries == 0


def test_pasted_into_a_chat_it_is_asked_about_there(desk):
    reply = desk.brain.conversation.say(PASTED)
    assert ("Which of the speakers" in reply.text, desk.tasks()) == (True, [])
    desk.brain.conversation.say("2")
    assert desk.tasks() == OMARS


@pytest.mark.parametrize(
    "text",
    [
        "Idea: a quiz.\nTodo: call Ann.\nIdea: a raffle.\nTodo: pay Bo.\nIdea: a fair.",
        "Monday: call Ann.\nTuesday: pay Bo.\nMonday: gym.\nTuesday: swim.",
        "Q: Why rye?\nA: It keeps.\nQ: How long?\nA: A week.",
        "Garden: mulch\nKitchen: tap\nGarden: hedge\nKitchen: bulbs\nGarden: shed",
        "Ann: 555 0101.\nBo: 555 0102.\nCy: 555 0103.\nDi: 555 0104.",
        f"From the play:\n```\n{PASTED}\n```",
    ],
)
def test_labels_and_lists_are_no_transcript(text):
    assert transcripts.pasted(text)[1] == []


def test_what_is_forwarded_does_not_get_to_say_who_the_user_is(desk):
    added = desk.brain.inbox.upload("fair.vtt", subtitles().replace(b"<v Omar>", b"<v Me>"))
    desk.home.write(added.path, desk.home.read(added.path).replace("[file]", "[forward from: Ines]"))
    assert (len(desk.brain.filing.process().questions), desk.tasks()) == (1, [])


def test_a_private_transcript_stays_private(desk):
    brain = desk.home.brain(private_folders="daily", my_name="Omar")
    brain.inbox.add(PASTED)
    brain.filing.process()
    holding = [path for path, data in desk.home.snapshot().items() if data and b"banner" in data]
    assert len(holding) == 3 and all(path.startswith("daily/") for path in holding)


def test_days_count_from_the_date_in_the_files_name(desk):
    desk.brain.inbox.upload("GMT20260302-090000_Recording.vtt", subtitles(), "I am Omar")
    desk.brain.filing.process()
    assert desk.tasks()[:2] == [("Call the printer", "03-03"), ("Send Ines the price list", "03-06")]


def test_where_no_voices_are_told_apart_each_to_do_is_a_question(desk):
    desk.brain.inbox.upload("fair.srt", subtitles("srt", [("", words) for _, words in TALK]))
    asked = {question.text: question.id for question in desk.brain.filing.process().questions}
    assert (desk.tasks(), len(asked)) == ([], 4)
    desk.brain.filing.answer(asked["Is “Book the van” yours to do?"], "no")
    desk.brain.filing.answer(asked["Is “Order the banner” yours to do?"], "yes")
    assert (list(places(desk)), desk.brain.filing.learned()) == (["Order the banner"], [])


def test_a_recorded_meeting_stays_out_of_the_daily_note_and_goes_with_its_capture(deepgram, desk):
    before = {path for path, data in desk.home.snapshot().items() if data}
    sound = recording("\n".join("\t" * (name == "Omar") + words for name, words in TALK))
    added = desk.brain.inbox.upload("fair.m4a", sound, key="1")
    assert "banner" in added.transcript and "banner" not in desk.home.read(added.path)
    assert desk.brain.inbox.upload("fair.m4a", sound, key="1").note == added.note
    [question] = desk.brain.filing.process().questions
    assert question.choices == ["Speaker 1: Morning. Can you hear me?", "Speaker 2: Yes, fine. Let me share my screen."]
    desk.brain.filing.answer(question.id, "2")
    assert "- Order the banner @03:00" in section(desk.home.read(added.note), "My to-dos")
    assert len(desk.tasks()) == 3
    desk.brain.history.undo()
    desk.brain.history.undo()
    desk.brain.history.undo(added.run)
    assert {path for path, data in desk.home.snapshot().items() if data} == before


def test_a_long_memo_is_all_the_users_own(deepgram, desk):
    desk.file("The roof is fine.")
    lines = ["The walk was long."] * 5 + [
        "Idea: a map of benches.",
        "I need to oil the gate on Friday.",
        "Delete that.",
    ]
    added = desk.brain.inbox.upload("walk.ogg", recording("\n".join([*lines[:5], lines[7], *lines[5:7]])))
    report = desk.brain.filing.process()
    assert [(item.kind, item.due) for item in report.items] == [
        ("note", None),
        ("idea", None),
        ("task", date(2026, 3, 13)),
    ]
    assert section(desk.home.read(added.note), "My to-dos") == ["- Oil the gate, Fri 13 Mar @07:00"]
    assert (report.questions, "The roof is fine." in desk.home.read(added.path)) == ([], True)


def test_a_chat_model_reads_the_dialogue_and_code_says_whose_each_task_is(desk):
    def item(kind, quote, title, **more):
        return {"entry": 1, "kind": kind, "quote": quote, "title": title, **more}

    items = [
        item("decision", "rent the corner stall", "Rent the corner stall at the fair"),
        item("task", "order the banner", "Order the banner for the fair"),
        item("task", "send me the price list", "Send Ines the price list", when="by Friday"),
        item("task", "also book the van", "Book a van"),  # he declined
        item("task", "I need to book the van", "Book the van"),  # hers
        item("task", "wire the deposit", "Wire the deposit"),  # nobody said it
    ]
    desk.brain.inbox.upload("fair.vtt", subtitles(), "I'm Omar")
    with Ollama({"items": []}, {"items": items}).serving(desk.home) as model:
        report = desk.home.brain().filing.process()
    assert desk.tasks() == [("Send Ines the price list", "03-13"), ("Order the banner for the fair", None)]
    assert places(desk)["Send Ines the price list"] == "Omar: Sure, no problem."
    assert section(desk.home.read(NOTE), "Decisions") == ["- Rent the corner stall at the fair @02:05"]
    assert section(desk.home.read(NOTE), "To-dos") == ["- Ines Roth: Book the van @08:05"]
    assert (len(report.dropped), len(model.prompts), bool(report.model)) == (1, 2, True)


def test_when_the_chat_model_fails_this_machine_reads_it(desk):
    desk.brain.inbox.upload("fair.vtt", subtitles())
    with Ollama("No JSON here.").serving(desk.home):
        report = desk.home.brain(my_name="Omar").filing.process()
    assert (desk.tasks(), bool(report.model_error)) == (OMARS, True)


def test_filing_a_pasted_transcript_again_takes_no_speakers_words_for_the_users(standard):
    said = "Ann: We start in March.\nBo: I need to send the deck by Friday.\nAnn: Good.\nBo: I need to book the room."
    added = standard.brain().inbox.add(said)
    for _ in range(2):  # when it waits, and when it is filed
        revisions.file_again(standard.workspace(), added.path, added.id)
        assert standard.brain().tasks.list() == []
    assert sum("transcripts/" in path and path.endswith(".md") for path in standard.snapshot()) == 1
