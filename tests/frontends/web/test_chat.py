"""The one conversation, as it leaves the server."""

from tests.documents import pdf
from tests.frontends.web.serving import furnish, serving, text_of, upload
from tests.frontends.web.test_today import DAILY, PHOTO, TASKS
from tests.standins.deepgram import Deepgram, recording


def say(api, text, *files, **more):
    api.post(
        "/app/chat", json={"text": text, "key": text or files[0]["name"], "files": files, **more}
    ).raise_for_status()
    return api.get("/app/chat")


def test_what_is_attached_is_kept_once_and_can_be_asked_about(api, home):
    lease = upload("lease.pdf", pdf("The rent is due on the third."))
    for _ in "12":
        say(api, "The lease for the garage", lease, upload("door.png", PHOTO))
    [entry] = home.workspace().note(DAILY).entries
    assert all(words in entry.text for words in ("lease.pdf", "door.png", "The lease for the garage"))
    thread = say(api, "When is the rent due?", upload("terms.txt", b"The rent is due on the fifth."))
    assert "due on the fifth" in text_of(thread) and thread.text.count('class="turn') == 2
    assert all(f"2026-03-11/{name}" in thread.text for name in ("lease.pdf", "door.png", "terms.txt"))
    assert "When is the rent" not in home.read(DAILY) and "terms.txt" in home.read(DAILY)


def test_a_recording_is_taken_as_its_words(home):
    with Deepgram().serving(home) as heard, serving(furnish(home), deepgram_api_url=heard.url) as api:
        say(api, "", upload("a.ogg", recording("Remind me to buy ink on Friday.")))
        thread = text_of(say(api, "", upload("b.ogg", recording("Which press is it?"))))
    assert "Added the task “Buy ink”" in thread and "The press is a Vandercook" in thread
    assert home.read(DAILY).count("Remind me to buy ink") == home.read(TASKS).count("Buy ink") == 1


def test_a_long_recording_is_read_and_not_obeyed(home):
    meeting = "Remind me to buy ink. The budget is nine hundred. " + "We talked on. " * 300
    with Deepgram().serving(home) as heard, serving(furnish(home), deepgram_api_url=heard.url) as api:
        say(api, "", upload("meeting.ogg", recording(meeting)))
        assert "nine hundred" in text_of(say(api, "What is the budget?"))
    assert not (home.vault / TASKS).exists()


def test_an_undo_from_anywhere_shows_in_the_thread(api):
    assert 'action="/app/undo"' in say(api, "Add a task to oil the rollers").text
    api.post(f"/runs/{api.get('/runs').json()['runs'][0]['id']}/undo")
    thread = api.get("/app/chat")
    assert "Undone" in text_of(thread) and 'action="/app/undo"' not in thread.text


def test_a_near_miss_is_no_answer(api):
    thread = say(api, "What did the cotton paper cost?", quoted=True)
    assert "Your notes do not answer that. On the subject, but not an answer Letterpress studio" in text_of(thread)
    assert 'class="cite"' not in thread.text and "Checked against" not in text_of(thread)


def test_a_citation_opens_a_document_at_its_page(api, home):
    home.write("lease.pdf", pdf("This is the lease.", "The landlord is Quillfeather."))
    home.brain().notes.index()
    [source] = api.post("/chat", json={"message": "Who is the landlord?"}).json()["sources"]
    path, _, line = source["location"].rpartition(":")
    shown = api.get("/app/source", params={"path": path, "line": line, **{k: source[k] for k in ("quote", "title")}})
    assert "lease.pdf, page 2</a>" in shown.text and 'class="cited">The landlord is Quillfeather.' in shown.text
