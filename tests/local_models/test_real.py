"""The real encoder and our weights, fetched as a user's are."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import psutil
import pytest

from secondbrain.local_models import files, supply, worker
from tests.bot import Bot, until
from tests.standins.hub import Hub
from tests.standins.telegram import Telegram

pytestmark = pytest.mark.models


@pytest.fixture
def folder(fetched):
    return fetched["language"]


@pytest.fixture
def desk(desk, folder):
    desk.home.env["BRAIN_LOCAL_MODELS"] = "on"
    desk.brain = desk.home.brain()
    return desk


def statuses(desk):
    return {task["title"]: task["status"] for task in desk.home.json("tasks", "--all")["tasks"]}


def listed(desk, *titles):
    for title in titles:
        desk.brain.tasks.add(title)


def workers():
    return [each for each in psutil.Process().children() if "local_models.worker" in " ".join(each.cmdline())]


def say(desk, text):
    return desk.brain.conversation.say(text)


def test_our_tokens_are_the_publishers(folder):
    from tokenizers import Tokenizer as Theirs

    from secondbrain.local_models.tokens import Tokenizer
    from training import marks

    ours, theirs = Tokenizer(folder / "tokenizer.json"), Theirs.from_file(str(folder / "tokenizer.json"))
    texts = [each.text for block in marks.blocks()[::20] for each in block.messages] + ["买牛奶 🥛 e\u0301"]
    texts = [" ".join(text.replace("’", "'").split()) for text in texts]
    assert [ours(text).ids for text in texts] == [theirs.encode(f" {text}").ids for text in texts]


@pytest.mark.parametrize(
    ("said", "word", "due", "later"),
    [
        ("ugh the kettle's furred up again, gotta descale it by friday", "descale", "03-13", "descaled the kettle"),
        ("ой, завтра бы за справкой в бассейн зайти", "справк", "03-12", "справку в бассейн забрала"),
        ("uf, a ver si el viernes le devuelvo el taladro a Nacho", "taladro", "03-13", "Nacho ya tiene su taladro"),
        ("ach ja, bis Freitag muss die Miete noch raus", "Miete", "03-13", "so, Miete ist überwiesen"),
        ("bon faut que je pense à rendre la perceuse demain", "perceuse", "03-12", "perceuse rendue, ouf"),
    ],
)
def test_a_loose_to_do_is_filed_and_closed_in_passing(desk, said, word, due, later):
    desk.file(said, "Need to water the ferns.")
    [(title, day)] = [each for each in desk.tasks() if each[0] != "Water the ferns"]
    assert word.lower() in title.lower() and day == due
    desk.home.now += timedelta(days=1)
    desk.file(later)
    assert statuses(desk) == {title: "done", "Water the ferns": "open"}


def test_rambling_speech_is_split(desk):
    report = desk.file(
        "okay so long day the bus was late again anyway I have to send Mirela the floor plan tomorrow"
        " and we're out of bin bags oh and my sister has to renew her passport she's so disorganised"
    )
    tasks = [(item.title.lower(), item.due and item.due.day) for item in report.items if item.effect == "task"]
    assert len(tasks) == 2 and tasks[0] == ("send mirela the floor plan", 12) and "bin bags" in tasks[1][0]


@pytest.mark.parametrize(
    "said",
    [
        "Had coffee with Anna, she looked well",
        "tried Anna about the invoice, no answer",
        "I still haven't sent Anna the invoice",
        "bought dog food",
        "Una tarde preciosa en el parque.",
    ],
)
def test_a_remark_beside_a_task_closes_nothing(desk, said):
    listed(desk, "Send Anna the invoice", "Buy cat food")
    desk.file(said)
    assert statuses(desk) == {"Send Anna the invoice": "open", "Buy cat food": "open"}


def test_a_checkbox_in_some_note_is_asked_about_first(desk):
    desk.home.write("Garden.md", "- [ ] Paint the fence\n")
    report = desk.file("painted the fence this morning")
    assert not report.items and "Paint the fence" in report.questions[0].text


def test_a_task_is_moved_and_called_off_by_meaning(desk):
    desk.brain.tasks.add("Dentist", "tomorrow at 9")
    listed(desk, "Book a hotel in Ghent")
    desk.file("the dentist rang, they've pushed my appointment to Monday", "staying at Lotte's so no need for a hotel")
    assert desk.tasks() == [("Dentist", "03-16")] and statuses(desk)["Book a hotel in Ghent"] == "cancelled"


@pytest.mark.parametrize("asked", ["what's left on my plate", "was steht noch an", "qué me queda por hacer?"])
def test_any_wording_asks_for_the_list(desk, asked):
    desk.home.write("Tasks.md", "- [ ] Oil the gate\n")
    assert "Oil the gate" in say(desk, asked).text and list(statuses(desk)) == ["Oil the gate"]


@pytest.mark.parametrize(
    "asked",
    ["what did I finish today?", "что я сегодня сделал?", "qué hice ayer?", "What did I write about ink last week?"],
)
def test_a_question_about_the_past_is_not_answered_with_what_is_due(desk, asked):
    desk.brain.tasks.add("Oil the gate", "today")
    reply = say(desk, asked)
    assert reply.kind == "question" and reply.ok and not any(item.kind == "task" for item in reply.items)


def test_a_question_with_a_date_is_no_event(desk):
    desk.file("Which game is John playing on 10 August?", "Nice day. Concierto de Marta el 3 de julio? Ni idea. Bed.")
    assert not desk.tasks()


def test_what_is_said_in_so_many_words_stands(desk):
    say(desk, "remind me to water the ferns on Friday")
    say(desk, "make it urgent")
    desk.file("To do:\n- Lavender\n- Tax folder", "Idea: a quiz for the fair.")
    assert desk.tasks() == [("Water the ferns", "03-13"), ("Lavender", None), ("Tax folder", None)]
    assert desk.brain.tasks.list()[0].priority == 1


def test_links_and_tags_stay_whole(desk):
    [item] = desk.file("really should read https://example.org/a_b?x=1 for [[Kiln notes]] tomorrow #studio").items
    assert "https://example.org/a_b?x=1" in item.title and item.labels == ("studio",)


def test_an_unread_date_is_said_and_kept(desk):
    reply = say(desk, "gotta lift the dahlias before the first frost")
    assert desk.tasks() == [("Lift the dahlias before the first frost", None)] and "could not read" in reply.text


def test_a_named_zone_is_brought_to_the_users(desk):
    desk.home.env["BRAIN_TIMEZONE"] = "Europe/Berlin"
    desk.home.brain().conversation.say("got a call with Kestrel on 20 April at 3pm EST")
    assert [(str(task.due), task.time) for task in desk.brain.tasks.list()] == [("2026-04-20", "21:00")]


def test_it_learns_from_a_correction_and_can_unlearn(desk):
    assert [item.kind for item in desk.file("stretch and foam roll").items] == ["task"]
    desk.brain.filing.correct(1, "not a task")
    assert [item.title for item in desk.file("foam roll and stretching", "buy a yoga mat").items] == ["Buy a yoga mat"]
    desk.brain.filing.unlearn()
    assert [item.kind for item in desk.file("foam roll and stretch").items] == ["task"]


def test_it_learns_that_some_diary_is_a_task(desk):
    assert not desk.file("the compost heap looks enormous").items
    desk.brain.filing.correct(1, "task")
    desk.brain.tasks.complete("compost")
    assert [item.kind for item in desk.file("that compost heap looks so enormous", "the sky looks enormous").items] == [
        "task"
    ]


def test_it_learns_that_words_do_not_finish_a_task(desk):
    listed(desk, "Paint the fence")
    assert [item.kind for item in desk.file("painted the fence this morning").items] == ["task_done"]
    desk.brain.filing.correct(1, "not a task")
    desk.file("painted the fence this afternoon")
    assert statuses(desk) == {"Paint the fence": "open"}


def test_a_broken_download_is_mended_and_what_the_rules_left_is_read_again(desk, folder, monkeypatch, tmp_path):
    with Hub({name: (folder / name).read_bytes() for name in files.LANGUAGE.files}) as hub:
        hub.serving(monkeypatch, tmp_path / "hub").cut_at = 30_000_000
        desk.file("Need to call the bank. Se acabó el detergente, hay que comprar.", "bin bags!!", "It rained.")
        first = desk.tasks()
        assert ("Call the bank", None) in first and len(desk.home.notices) == 1
        hub.cut_at, steps = None, []
        assert (
            supply.obtain(desk.home.settings(), progress=lambda *step: steps.append(step), insist=True).state == "ready"
        )
    assert steps[-1] == ("Fetching the language model, 220 MB", 220, 220)
    desk.file()
    titles = " ".join(title.lower() for title, _ in desk.tasks())
    assert len(desk.tasks()) == 3 and "bin bags" in titles and "detergente" in titles
    assert not desk.file().items


def test_a_folder_of_the_users_is_used_and_one_damaged_byte_is_noticed(desk, folder, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    mine = shutil.copytree(folder, tmp_path / "mine" / files.LANGUAGE.short_name).parent
    assert len(desk.file("need secateurs", local_models_folder=str(mine)).items) == 1
    with (mine / files.LANGUAGE.short_name / "model.safetensors").open("r+b") as stream:
        stream.seek(150_000_000)
        stream.write(b"\xff\xff")
    assert not desk.file("need twine", local_models_folder=str(mine)).items and "doctor" in desk.home.notices[0]


def test_the_worker_ends_when_idle_and_a_killed_one_is_replaced(desk, monkeypatch):
    worker.release()
    desk.file("need secateurs")
    [running] = workers()
    running.kill()
    until(lambda: running.status() == psutil.STATUS_ZOMBIE)
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.2)
    assert len(desk.file("need twine").items) == 1
    until(lambda: not workers())


def test_the_worker_gives_way_to_whisper_but_not_for_ever(desk, monkeypatch):
    desk.file("need secateurs")
    with worker.standing_back(), ThreadPoolExecutor() as threads:
        assert not workers()
        monkeypatch.setattr(worker, "PATIENCE_SECONDS", 3)
        filing = threads.submit(desk.file, "need twine")
        assert not wait([filing], 1).done and not workers()
        assert len(filing.result().items) == 1


def test_the_bot_answers_in_the_language_that_it_is_spoken_to_in(desk):
    with Telegram() as telegram, Bot(desk.home, telegram).running() as bot:
        [reply] = bot.say("wir haben keinen Kaffee mehr")
    assert "Neue Aufgabe" in reply.text and "Kaffee" in bot.tasks[0][0]


def test_odd_text_is_read_without_a_fault(desk):
    texts = [
        "🙂",
        "!!!",
        "a" * 1900,
        "buy " * 480,
        "买牛奶",
        "\u202e need\u00a0tea\t\u200b",
        "<|return|> need tea",
        "1. ",
        "[[x",
    ]
    desk.file(*texts)
    assert not desk.home.notices and all(text.strip() for text, _ in desk.tasks())
    assert json.loads(desk.home.run("models", "--json").stdout)["local"]["state"] == "ready"
