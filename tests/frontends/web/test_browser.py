"""Each page, used in real Chromium."""

import json
import threading
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.frontends.web.scenes import DESKTOP, PHONE, SCREENS, live_in, visit
from tests.frontends.web.serving import TOKEN, furnish, serving
from tests.frontends.web.test_rendering import UNTRUSTED
from tests.standins import github
from tests.standins.ollama import Ollama
from tests.standins.server import Reply, StandIn
from tests.standins.sign_in import CLIENT

pytestmark = pytest.mark.programs
expect.set_options(timeout=30_000)
on_both = pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)

DAILY, TASKS = "secondbrain/daily/2026-03-11.md", "secondbrain/Tasks.md"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'
# As a phone's share sheet does it.
SHARE = """() => {
  const form = Object.assign(document.createElement("form"), { method: "post", enctype: "multipart/form-data" });
  form.action = "/app/share";
  form.innerHTML = `<input name="title" value="Inks"><input name="text" value="Look: https://example.com/inks">
    <input name="url" value="https://example.com/inks"><input type="file" name="files">`;
  const shared = new DataTransfer();
  shared.items.add(new File(["A swatch."], "swatch.txt"));
  form.elements.files.files = shared.files;
  document.body.appendChild(form).submit();
}"""


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def is_phone(page):
    return page.viewport_size == PHONE["viewport"]


def press(target):
    (target.tap if is_phone(target.page) else target.click)()


def go_to(page, name):
    link = page.get_by_role("navigation", name="Menu").get_by_role("link", name=name)
    if not link.is_visible():
        press(button(page, "More"))
    with page.expect_navigation():
        press(link)


def say(page, text):
    page.locator("textarea").fill(text)
    page.keyboard.press("Enter")


def told(page, words):
    expect(page.locator(".toast.done")).to_contain_text(words)
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def click_twice(page, target, pause):
    target.click(trial=True)
    box = target.bounding_box()
    for _ in "12":
        (page.touchscreen.tap if is_phone(page) else page.mouse.click)(box["x"] + 20, box["y"] + 18)
        page.wait_for_timeout(pause)
    expect(page.locator("form[aria-busy]")).to_have_count(0)


@on_both
def test_a_capture_is_filed_edited_filed_another_way_and_deleted(api, page, home):
    visit(page, api.url)
    page.get_by_label("Capture a thought").fill("Need to oil the rolers on Friday.")
    press(button(page, "Capture"))
    press(button(page, "File now"))
    expect(page.locator(".result summary")).to_contain_text("Oil the rolers Fri 13 Mar")

    home.now += timedelta(days=1)
    visit(page, api.url)
    with page.expect_navigation():
        press(page.get_by_role("link", name="Earlier"))
    press(page.locator(".amend summary"))
    page.get_by_label("Text").fill("Need to oil the rollers on Friday.")
    press(button(page.locator(".amend"), "Save"))
    expect(page.locator(".result summary")).to_contain_text("Oil the rollers Tomorrow")
    press(page.locator(".result summary"))
    press(button(page, "Idea"))
    expect(page.locator(".result summary")).to_contain_text("Idea")
    press(page.locator(".amend summary"))
    press(button(page, "Delete"))
    expect(page.locator(".capture")).to_have_count(0)
    assert api.get("/search?q=oil").json()["hits"] == []
    press(button(page, "Undo"))
    expect(page.locator(".result summary")).to_contain_text("Idea")


@on_both
def test_today_keeps_up_by_itself_and_leaves_typing_alone(api, page, home):
    brain = home.brain()
    brain.tasks.add("Renew the domain")
    brain.inbox.add("A quiet morning.")
    visit(page, api.url)
    press(page.locator(".amend summary"))
    page.get_by_label("Text").fill("Half a thou")
    home.write("Events.md", "- [ ] Dentist #event 📅 2026-03-11\n")
    brain.inbox.add("Paid for the domain.")
    brain.filing.process()
    expect(page.locator("#brief")).to_contain_text("Dentist")
    expect(page.locator("#questions")).to_contain_text("Did this finish “Renew the domain”?")
    expect(page.locator(".amend[open] textarea")).to_have_value("Half a thou")
    expect(page.locator(".amend[open] textarea")).to_be_focused()
    press(button(page, "Yes"))
    expect(page.locator("#questions")).to_be_hidden()
    assert "[x] Renew the domain" in home.read(TASKS)


@on_both
def test_a_task_is_added_renamed_moved_cancelled_and_reopened(api, page, home):
    visit(page, f"{api.url}/app/tasks")
    page.locator("#add [name=words]").fill("Call Ana on Friday")
    press(button(page, "Add"))
    told(page, "Added “Call Ana” · Fri 13 Mar")
    about = page.locator(".about", has_text="Call An")
    press(about)
    page.get_by_label("Title").fill("Call Anna")
    page.get_by_label("Day", exact=True).fill("2026-07-04")
    press(button(page, "Save"))
    expect(about).to_have_text("Call Anna Sat 4 Jul")
    press(about)
    press(button(page, "Tomorrow"))
    told(page, "Moved: Tomorrow")
    press(button(page, "Undo"))
    told(page, "Undone")
    press(about)
    press(button(page, "Cancel task"))
    expect(about).to_have_count(0)
    press(button(page, "Complete Order ink"))
    told(page, "Completed")
    with page.expect_navigation():
        press(page.get_by_role("link", name="Done"))
    expect(page.locator(".task")).to_have_count(2)
    press(button(page, "Reopen Call Anna"))
    told(page, "Reopened")
    assert "- [ ] Call Anna 📅 2026-07-04" in home.read(TASKS)


def test_tasks_by_keyboard_alone(api, page, home):
    visit(page, f"{api.url}/app/tasks")
    page.keyboard.type("nSweep today\n")
    expect(page.locator(".task")).to_have_count(3)
    page.keyboard.press("ArrowDown")
    page.keyboard.type("x")
    told(page, "Completed")
    expect(page.locator(".about", has_text="Sweep")).to_be_focused()
    page.keyboard.type("z")
    told(page, "Undone")
    page.keyboard.type("e")
    page.keyboard.press("End")
    page.keyboard.type(" up\n")
    expect(page.locator(".about", has_text="Sweep up")).to_be_focused()
    page.keyboard.type("m0320\n")
    told(page, "Moved: Fri 20 Mar")
    page.keyboard.press("Delete")
    told(page, "Cancelled")
    assert "[-] Sweep up 📅 2026-03-20" in home.read(TASKS) and "[ ] Insure" in home.read("Chores.md")


@pytest.mark.parametrize(("page", "pause"), [(DESKTOP, 300), (DESKTOP, 700), (PHONE, 300)], indirect=["page"])
def test_a_second_click_does_nothing_more(api, page, home, pause):
    home.write("More.md", "- [ ] Sweep 📅 2026-03-11\n- [ ] Dust 📅 2026-03-11\n")
    visit(page, api.url)
    click_twice(page, button(page, "Complete Sweep"), pause)
    assert home.read("More.md").count("[x]") == 1
    visit(page, f"{api.url}/app/history")
    click_twice(page, page.locator(".run button"), pause)
    assert home.read("More.md").count("[x]") == 0 and len(api.get("/runs").json()["runs"]) == 2


@on_both
def test_people_and_notes_are_browsed_and_a_note_is_edited(page, home):
    with serving(live_in(home)) as api:
        visit(page, f"{api.url}/app/deals")
        press(page.locator(".stage", has_text="Won").get_by_role("link"))
        expect(page.locator(".task")).to_contain_text("Post the invoice to Fern Florists")
        go_to(page, "Notes")
        for name in ("Folders", "Reading", "Setting type by hand", "Edit"):
            with page.expect_navigation():
                press(page.locator("main").get_by_role("link", name=name))
        note = "Reading/Setting type by hand.md"
        page.get_by_label("Text").fill(home.read(note).replace("Thin", "Hair"))
        home.write(note, home.read(note).replace("#reading", "#books"))
        press(button(page, "Save"))
        expect(page.locator("article .prose")).to_contain_text("#booksHair spaces")
        expect(page.locator(".toast.remark")).to_contain_text("Both changes are in it")


@on_both
def test_the_microphone_makes_a_capture_and_a_message(page, home):
    class Listener(StandIn):
        def handle(self, request):
            words = "Remind me to buy ink." if len(self.requests) > 1 else "The light is good."
            return Reply({"results": {"channels": [{"alternatives": [{"transcript": words}]}]}})

    def record(then):
        press(button(page, "Record"))
        expect(page.locator(".recording time")).not_to_have_text("0:00")
        press(button(page, then))

    with Listener() as listener, serving(furnish(home), deepgram_api_url=listener.url) as api:
        visit(page, api.url)
        record("Discard")
        record("Stop and send")
        expect(page.locator(".capture")).to_contain_text("The light is good.")
        go_to(page, "Chat")
        record("Stop and send")
        expect(page.locator("#turns")).to_contain_text("Added the task “Buy ink”")
    assert [request.body[:4] for request in listener.requests] == [b"\x1aE\xdf\xa3"] * 2  # WebM


@on_both
def test_with_the_network_cut_a_capture_waits_and_is_sent_once(page, home):
    def capture(text):
        page.get_by_label("Capture a thought").fill(text)
        press(button(page, "Capture"))
        expect(page.locator("#outbox li").last).to_have_text(f"{text}Waiting for a connection")

    with serving(furnish(home)) as api:
        visit(page, api.url)
        page.evaluate("navigator.serviceWorker.ready")
    capture("Said in a tunnel.")
    page.reload()
    expect(page.locator("h1")).to_have_text("No connection")
    capture("Said deeper in.")
    with serving(home, port=int(api.url.rpartition(":")[2])) as api:
        expect(page.locator(".capture")).to_have_count(2)
        lost = []
        page.route("**/app/captures", lambda route: (lost.append(route.fetch().ok), route.abort()), times=1)
        page.get_by_label("Capture a thought").fill("Its reply is lost.")
        press(button(page, "Capture"))
        expect(page.locator(".capture")).to_have_count(3)
        expect(page.locator("#outbox li")).to_have_count(0)
    assert [home.read(DAILY).count(words) for words in ("in a tunnel", "deeper in", "is lost")] == [1, 1, 1]
    assert lost == [True]


@on_both
def test_it_can_be_installed_and_what_is_shared_waits_for_a_tap(api, page, home):
    visit(page, api.url)
    page.evaluate("navigator.serviceWorker.ready")
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    with page.expect_navigation():
        page.evaluate(SHARE)
    expect(page.get_by_label("Capture a thought")).to_have_value("Inks\nLook: https://example.com/inks")
    assert not (home.vault / DAILY).exists()
    press(button(page, "Capture"))
    expect(page.locator(".capture .prose")).to_contain_text("swatch.txt")
    assert "Look: https://example.com/inks" in home.read(DAILY)


def test_search_by_keyboard_alone_and_back_to_the_same_hit(api, page, home):
    for number in range(15):
        home.write(f"Note {number}.md", "A line on quoins.")
    page.goto(f"{api.url}/app/history")
    with page.expect_navigation():
        page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("vander")
    expect(page.locator(".hits mark")).to_have_text("Vandercook")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("article mark.cited").last).to_contain_text("The press is a Vandercook")
    page.go_back()
    page.get_by_role("searchbox").fill("quoins")
    page.locator(".hits a").nth(12).click()
    expect(page.locator("article")).to_be_visible()
    page.go_back()
    expect(page.locator(".hits a").nth(12)).to_be_focused()
    expect(page.locator(".hits a").nth(12)).to_be_in_viewport()


@on_both
def test_an_answer_streams_shows_its_sources_and_stays(page, home):
    seen = threading.Event()

    def pieces():
        for text in (
            "The press is a Vandercook.\n",
            "Its rollers were recast in February.\nIt weighs <b>9</b> tonnes.",
        ):
            yield json.dumps({"message": {"content": text}, "done": seen.is_set()}).encode() + b"\n"
            assert seen.wait(60)

    with Ollama(Reply(pieces())) as model, serving(furnish(home), model="ollama:tiny", ollama_url=model.url) as api:
        visit(page, f"{api.url}/app/ask")
        say(page, "Which press is it?")
        expect(page.locator(".answer[aria-busy] .line")).to_have_text("The press is a Vandercook.")
        seen.set()
        expect(page.locator("#turns .unsupported .line")).to_have_text("It weighs <b>9</b> tonnes.")
        press(page.locator("#turns .supported", has_text="rollers"))
        expect(page.locator("#source mark.cited")).to_have_text("Its rollers were recast in February.")
        press(page.locator("#source h2 a"))
        expect(page.locator("article mark.cited")).to_have_text("Its rollers were recast in February.")
        go_to(page, "Chat")
        expect(page.locator(".supported")).to_have_count(2)


@on_both
def test_chat_keeps_files_acts_asks_undoes_and_forgets(api, page, home):
    home.brain().tasks.add("Renew the domain")
    visit(page, f"{api.url}/app/chat")
    upload = {"name": "Studio.md", "mimeType": "text/markdown", "buffer": b"The rent is due on the third."}
    page.locator("[type=file]").set_input_files(upload)
    say(page, "When is the rent due?")
    press(page.locator("#turns .cite"))
    expect(page.locator("#source .source-text")).to_have_text("The rent is due on the third.")  # not the vault's Studio
    expect(page.locator(".attached li")).to_have_count(0)
    press(button(page.locator("#source"), "Close"))
    say(page, "Paid for the domain.")
    press(button(page, "Yes"))
    told(page, "Saved")
    assert "[x] Renew the domain" in home.read(TASKS)
    say(page, "Add a task to oil the rollers on Friday")
    press(button(page.locator("#turns .turn", has_text="rollers"), "Undo"))
    expect(page.locator(".turn.undone")).to_have_count(1)
    say(page, "What did the cotton paper cost?")
    press(page.locator(".closest button").first)
    expect(page.locator("#source mark.cited")).to_contain_text("cotton paper")
    press(button(page, "Clear"))
    expect(page.locator(".welcome")).to_be_visible()


def test_a_read_only_server_answers_and_the_tab_keeps_the_thread(page, home):
    with serving(furnish(home), read_only=True) as api:
        visit(page, f"{api.url}/app/chat")
        say(page, "When were the rollers recast?")
        expect(page.locator("#source mark.cited")).to_contain_text("in February")
        page.reload()
        expect(page.locator(".supported")).to_contain_text("in February")


def test_a_note_with_its_images_links_and_neighbours(api, page, home):
    class Pictures(StandIn):
        def handle(self, request):
            return Reply(PICTURE, headers={"Content-Type": "image/svg+xml"})

    with Pictures() as elsewhere:
        home.write("press.svg", PICTURE)
        home.write("Show & tell.md", f"![[press.svg]] ![far]({elsewhere.url}/far.svg) [[Studio]]")
        page.goto(f"{api.url}/app/notes/Show & tell.md")
        expect(page.locator(".prose img")).to_have_js_property("naturalWidth", 40)
        expect(page.get_by_text("Open in Obsidian")).to_have_attribute(
            "href", "obsidian://open?vault=vault&file=Show%20%26%20tell.md"
        )
        assert elsewhere.requests == []
        page.get_by_text("Load remote images").click()
        expect(page.get_by_alt_text("far")).to_have_js_property("naturalWidth", 40)
        assert "Referer" not in elsewhere.requests[0].headers
    page.locator(".graph a").click()
    expect(page.locator("h1")).to_have_text("Letterpress studio")
    expect(page.locator(".hits strong")).to_have_text(["Paper mill", "Show & tell"])


def test_an_untrusted_note_runs_and_fetches_nothing(api, page, home):
    home.write("Untrusted.md", "\n\n".join(UNTRUSTED))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{api.url}/app/notes/Untrusted.md", wait_until="load")
    expect(page.locator(".prose")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert all(url.startswith(f"{api.url}/app/") for url in asked)


def test_health_repairs_and_history_undoes(api, page, home):
    home.write("Plan.md", "Ask the [[Paper mil]].\n")
    api.get("/app/health")
    home.now = home.now.replace(day=12)
    page.goto(f"{api.url}/app/health")
    expect(page.locator(".trend circle")).to_have_count(2)
    page.get_by_role("button", name="Accept").click()
    expect(page.locator(".counts")).to_contain_text("Broken links0")
    go_to(page, "History")
    page.locator(".run summary").click()
    expect(page.locator(".diff ins")).to_contain_text("[[Paper mill")
    page.locator(".run button").click()
    expect(page.locator(".run.undone .diff del")).to_have_text("Ask the [[Paper mil]].")
    assert home.read("Plan.md") == "Ask the [[Paper mil]].\n"


def test_connect_and_then_ask_a_live_source(services, api, page):
    page.goto(f"{api.url}/app/connections")
    card = page.locator("#github")
    card.get_by_label("Token").fill(github.TOKEN)
    button(card, "Connect").click()
    expect(card).to_contain_text("Connected as")
    for service in ("google", "slack"):
        card = page.locator(f"#{service}")
        card.get_by_label("Client id").fill(CLIENT["client_id"])
        card.get_by_label("Client secret").fill(CLIENT["client_secret"])
        button(card, f"Sign in with {service.title()}").click()
        page.get_by_text("Allow").click()
        expect(card.locator(".pill")).to_have_text("Connected")

    go_to(page, "Chat")
    button(page, "Sources").click()
    page.get_by_label("slack", exact=True).check()
    say(page, "When does the press arrive, in #announcements?")
    expect(page.locator("#source mark.cited")).to_contain_text("The new press arrives on Monday.")
    expect(page.locator("#source a")).to_have_attribute("target", "_blank")


@on_both
def test_signing_in_choosing_a_language_and_signing_out(page, home):
    with serving(furnish(home), web_token=TOKEN) as api:
        page.goto(f"{api.url}/app/notes/Paper mill.md?line=4")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.locator("mark.cited").first).to_contain_text("Orders take three weeks")
        go_to(page, "Tasks")
        with page.expect_navigation():
            page.locator("#language").select_option("de", force=True)
        press(button(page, "Order ink erledigen"))
        told(page, "ErledigtRückgängig")
        if button(page, "Mehr").is_visible():
            press(button(page, "Mehr"))
        press(button(page, "Abmelden"))
        expect(button(page, "Anmelden")).to_be_visible()
        assert [cookie["name"] for cookie in page.context.cookies()] == ["brain_language"]


@pytest.mark.parametrize("page", [{"viewport": {"width": 340, "height": 640}, "locale": "ru"}], indirect=True)
def test_every_screen_fits_a_small_phone_in_a_wordy_language(page, home):
    long = "unbroken" * 20
    live_in(home).write(f"{long}.md", f"#{long} [[Studoi]]\n\n- [ ] {long}\n\n```\n{long}\n```\n\n|a|\n|-|\n|{long}|\n")
    home.brain().conversation.say(f"Need to read {long} today.", "web")
    with serving(home) as api:
        widths = {}
        for path in [*SCREENS.values(), f"/app/notes/{long}", f"/app/search?q={long}"]:
            visit(page, api.url + path)
            widths[path] = page.evaluate("document.documentElement.scrollWidth")
    assert {path: width for path, width in widths.items() if width != 340} == {}
