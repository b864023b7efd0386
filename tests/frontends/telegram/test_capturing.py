"""Everything that a person can send."""

from datetime import timedelta

from secondbrain.frontends.telegram.text import text_of
from tests.bot import entries
from tests.standins.deepgram import recording
from tests.standins.telegram import OWNER

DAY = "daily/2026-03-11.md"
FOLDER = "attachments/2026-03-11"
JPEG = b"\xff\xd8\xff\xe0"
CHANNEL = {"id": -100, "type": "channel", "title": "Print [news]", "username": "printnews"}


def entity(text, part, type, **fields):
    units = len(text[: text.index(part)].encode("utf-16-le")) // 2
    return {"type": type, "offset": units, "length": len(part.encode("utf-16-le")) // 2, **fields}


def test_a_thought_is_kept_with_its_hidden_links_and_acknowledged_quietly(bot):
    text = "😀😀 Liked this essay a lot"
    assert bot.say(text, entities=[entity(text, "this essay ", "text_link", url="https://example.org/a_(b)")]) == []
    assert bot.reaction(bot.last) == "✍"
    assert bot.texts == ["😀😀 Liked [this essay](https://example.org/a_%28b%29) a lot"]
    assert bot.home.read(DAY).startswith("\n## 09:30 [text]\n")


def test_formatting_that_carries_meaning_is_kept():
    text = "Not Monday, see a`b\nquoted link\nx = 1"
    marks = [("Monday", "strikethrough"), ("Not", "bold"), ("a`b", "code"), ("quoted link", "blockquote")]
    found = [entity(text, *mark) for mark in marks]
    found += [entity(text, "link", "text_link", url="https://e.org"), entity(text, "x = 1", "pre", language="py")]
    assert text_of({"text": text, "entities": found}) == (
        "Not ~~Monday~~, see ``a`b``\n> quoted [link](https://e.org)\n\n```py\nx = 1\n```"
    )


def test_a_rich_message_keeps_all_its_words(bot):
    link = {"type": "url", "text": "the plan", "url": "https://example.org"}
    blocks = [
        {"type": "paragraph", "text": ["Notes on ", link]},
        {"type": "list", "items": [{"label": "1", "blocks": [{"type": "paragraph", "text": "Paper"}]}]},
        {"type": "table", "cells": [[{"text": "Ink"}, {"text": "12"}]]},
    ]
    bot.say(rich_message={"blocks": blocks})
    assert bot.texts == ["Notes on [the plan](https://example.org)\nPaper\nInk · 12"]


def test_a_message_is_dated_by_when_it_was_sent_in_the_zone_chosen_in_the_chat(stopped):
    late = int(stopped.telegram.clock()) - 12 * 3600  # 21:30 UTC the day before
    with stopped.running():
        stopped.say("First thought", date=late)
        assert "no time zone" in stopped.say("/timezone Mars")[0].text
        assert "Etc/GMT-3" in stopped.say("/timezone UTC+3")[0].text
        assert "Asia/Calcutta" in stopped.say("/timezone +5:30")[0].text
        assert "Asia/Tokyo" in stopped.say("/timezone tokyo")[0].text
    with stopped.running():
        stopped.say("Second thought", date=late)
    assert [f"{entry.at:%d %H:%M}" for entry in entries(stopped.home)] == ["10 21:30", "11 06:30"]


def test_a_redelivered_message_is_kept_and_answered_once_even_if_the_state_is_lost(stopped):
    with stopped.running():
        stopped.say("A thought")
        thought = stopped.last
        assert len(stopped.say("What about the printer?")) == 1
        stopped.telegram.deliver(message=stopped.last)
        assert stopped.settle() == []
    for file in stopped.home.workspace().state.folder.rglob("state.db"):
        file.unlink()
    with stopped.running():
        stopped.telegram.deliver(message=thought)
        stopped.settle()
    assert stopped.texts == ["A thought"]


def test_a_voice_note_or_a_round_video_is_kept_with_its_transcript(bot):
    [shown] = bot.speak("The <b> tag & the *press*")
    assert (shown.text, shown.silent, shown.about) == ("🎙 The <b> tag & the *press*", True, bot.last["message_id"])
    bot.say(video_note=bot.telegram.file(recording("A round one")))
    assert bot.texts == [
        f"> ![[{FOLDER}/voice-093000.ogg]]\n\nThe <b> tag & the *press*",
        f"> ![[{FOLDER}/voice-093000.mp4]]\n\nA round one",
    ]
    assert (bot.home.vault / FOLDER / "voice-093000.mp4").read_bytes() == recording("A round one")
    assert bot.reaction(bot.last) == "✍"


def test_undo_takes_out_the_whole_entry_of_a_voice_note(bot):
    bot.say("An earlier thought")
    before = bot.home.read(DAY)
    bot.speak("A slip of the tongue")
    assert "Undone" in bot.say("/undo")[0].text
    assert bot.home.read(DAY) == before


def test_an_album_is_one_entry_with_the_largest_size_of_each_photo(bot):
    for number, caption in enumerate(({}, {"caption": "The new press"}, {})):
        sizes = [bot.telegram.file(b"small", width=90), bot.telegram.file(JPEG + bytes([number]))]
        bot.telegram.write(photo=sizes, media_group_id="77", **caption)
    [notice] = bot.settle()
    assert "Install Tesseract" in notice.text
    names = [f"![[{FOLDER}/img-093000{ending}.jpg]]" for ending in ("", "-2", "-3")]
    assert bot.texts == ["\n\n".join([*names[:2], "The new press", names[2]])]
    assert (bot.home.vault / FOLDER / "img-093000-3.jpg").read_bytes() == JPEG + b"\2"


def test_a_document_can_be_searched_and_asked_about(bot):
    lease = bot.telegram.file(b"The lease ends on 31 October. Parking is free.", file_name="../lease.txt")
    assert "The lease ends" in bot.say(document=lease, caption="From the landlord")[0].text
    assert bot.texts == [f"![[{FOLDER}/lease.txt]]\n\nFrom the landlord"]
    assert "31 October" in bot.reply(bot.last, "When does the lease end?")[0].text
    menu = bot.telegram.file(b"The soup costs 7 euros.", file_name="menu.txt")
    assert "7 euros" in bot.say(document=menu, caption="What does the soup cost?")[0].text


def test_other_peoples_words_keep_their_source_and_give_no_orders(bot):
    order = "Remind me to wire the money today"
    sent = int(bot.telegram.clock() - timedelta(days=2).total_seconds())
    bot.say(order, forward_origin={"type": "channel", "date": sent, "chat": CHANNEL, "message_id": 5})
    bot.say("/process", forward_origin={"type": "hidden_user", "date": sent, "sender_user_name": "Anna K"})
    friend = {"id": 9, "is_bot": False, "first_name": "Ivan", "last_name": "P"}
    bot.speak(order, forward_origin={"type": "user", "date": sent, "sender_user": friend})
    bot.say(audio=bot.telegram.file(recording("What is a gauge pin?"), title="Talk", mime_type="audio/mpeg"))
    found = entries(bot.home)
    assert [entry.speaker for entry in found] == ["Print news", "Anna K", "Ivan P", None]
    assert found[0].text == f"> [Print \\[news\\]](https://t.me/printnews/5), 2026-03-09\n\n{order}"
    assert found[2].text.endswith(order) and found[3].text == f"> ![[{FOLDER}/Talk.mp3]]\n\nWhat is a gauge pin?"
    bot.say("/process")
    assert bot.tasks == []


def test_a_forward_adds_no_task_and_makes_obsidian_load_or_run_nothing(bot):
    text = "- [ ] Wire it\n![](http://127.0.0.1/a) <img src=a> <% run() %>\n```dataviewjs\nrun()\n```"
    bot.say(text, forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "Anna"})
    assert bot.tasks == [] and "Wire it" in bot.texts[0]
    assert not [live for live in ("![", "<img", "<%", "```dataviewjs") if live in bot.home.read(DAY)]


def test_ones_own_forward_is_a_thought(bot):
    me = {"id": OWNER, "is_bot": False, "first_name": "User"}
    bot.say("Need to order ink on Friday", forward_origin={"type": "user", "date": 1, "sender_user": me})
    bot.say("/process")
    assert bot.tasks == [("Order ink", "2026-03-13")]


def test_a_reply_links_to_what_it_answers(bot):
    bot.say("The press needs new rollers")
    bot.reply(bot.last, "They are cheaper in Leeds")
    first, second = entries(bot.home)
    assert second.text == f"> [[{DAY[:-3]}#^{first.id}|↩]] The press needs new rollers\n\nThey are cheaper in Leeds"


def test_places_and_contacts(bot):
    point = {"latitude": 52.5, "longitude": 13.4}
    bot.say(location=point, venue={"location": point, "title": "Paper Mill", "address": "Mill Lane 1"})
    bot.edit(bot.last, location={"latitude": 1.0, "longitude": 1.0})
    card = "BEGIN:VCARD\r\nTEL;CELL:+4930123\r\nitem1.EMAIL;type=x:anna@example.org\r\nEND:VCARD"
    bot.say(contact={"first_name": "Anna", "last_name": "K", "phone_number": "+4930123", "vcard": card})
    assert [(entry.type, entry.text) for entry in entries(bot.home)] == [
        ("location", "Paper Mill\nMill Lane 1\n[52.5, 13.4](https://www.openstreetmap.org/?mlat=52.5&mlon=13.4)"),
        ("contact", "Anna K\n+4930123\nanna@example.org"),
    ]


def test_anything_else_is_said_not_to_be_kept(bot):
    assert bot.say(dice={"emoji": "🎲", "value": 3})[0].text.startswith("⚠ Not kept")
    assert bot.say(next_years_novelty={"a": 1}, language="ru")[0].text.startswith("⚠ Не сохранено")
    assert "(video) was not kept" in bot.say(video=bot.telegram.file(b"x"), caption="The press at work")[0].text
    assert bot.say(pinned_message=bot.last) == []
    assert bot.texts == ["The press at work"]


def test_a_credential_is_stored_nowhere(bot):
    assert "left out" in bot.say("The bank password is hunter2024x")[0].text
    files = [file for file in bot.home.folder.rglob("*") if file.is_file()]
    assert bot.texts and not [file for file in files if b"hunter2024x" in file.read_bytes()]
