"""Each page, used in real Chromium. A script error or a breach of the content security policy fails any test."""

import json
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.frontends.web.serving import TOKEN, furnish, serving
from tests.frontends.web.test_pages import PAGES
from tests.frontends.web.test_rendering import UNTRUSTED
from tests.standins import github
from tests.standins.ollama import Ollama
from tests.standins.server import Reply, StandIn
from tests.standins.sign_in import CLIENT

pytestmark = pytest.mark.programs
expect.set_options(timeout=30_000)

DAILY = "secondbrain/daily/2026-03-11.md"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "Run .ci/install/chromium.sh first."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog.message))
        yield page
    assert faults == []


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def say(page, text):
    page.locator("textarea").fill(text)
    page.keyboard.press("Enter")


def test_today_captures_files_corrects_and_completes(api, page, home):
    page.goto(api.url)
    expect(page.locator("textarea")).to_be_focused()
    page.keyboard.type("Need to oil the rollers on Friday.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#entries")).to_contain_text("Need to oil the rollers")
    expect(page.locator("textarea")).to_have_value("")

    button(page, "File 1 entry now").click()
    page.get_by_label("Correct item 1").click()
    page.get_by_label("Correction").fill("today")
    page.keyboard.press("Enter")
    expect(page.locator("#tasks")).to_contain_text("Oil the rollers")
    page.get_by_label("Correct item 1").click()
    button(page, "not a task").click()
    expect(page.locator("#tasks")).not_to_contain_text("Oil the rollers")

    button(page, "Complete Insure the press").click()
    expect(page.locator("#tasks")).to_contain_text("Nothing is due")
    assert "[x] Insure" in home.read("Chores.md")
    button(page, "Undo").click()
    button(page, "Move Insure the press to tomorrow").click()
    expect(page.locator("#tasks")).to_contain_text("Nothing is due")
    assert "[ ] Insure the press 📅 2026-03-12" in home.read("Chores.md")


def test_a_question_is_answered_with_one_tap(api, page, home):
    home.brain().tasks.add("Renew the domain")
    home.brain().inbox.add("Paid for the domain.")
    page.goto(api.url)
    expect(page.locator("#questions")).to_be_hidden()
    button(page, "File 1 entry now").click()
    expect(page.locator("#questions")).to_contain_text("Did this finish “Renew the domain”?")
    button(page, "Yes").click()
    expect(page.locator("#questions")).to_be_hidden()
    assert "[x] Renew the domain" in home.read("secondbrain/Tasks.md")


def test_a_capture_whose_reply_is_lost_is_neither_lost_nor_doubled(api, page, home):
    page.goto(api.url)
    page.route("**/captures", lambda route: (route.fetch(), route.abort()), times=1)
    page.locator("textarea").fill("Said in a tunnel.")
    button(page, "Capture").click()
    expect(page.locator(".toast")).to_contain_text("cannot be reached")
    page.reload()
    expect(page.locator("textarea")).to_have_value("Said in a tunnel.")
    button(page, "Capture").click()
    expect(page.locator("textarea")).to_have_value("")
    assert home.read(DAILY).count("Said in a tunnel.") == 1


def test_files_are_captured_with_their_caption(api, page, home):
    page.goto(api.url)
    files = [{"name": name, "mimeType": "text/plain", "buffer": b"Due on the third."} for name in ("a.txt", "b.txt")]
    page.locator("[type=file]").set_input_files(files)
    page.locator("textarea").fill("The lease")
    button(page, "Capture").click()
    expect(page.locator(".entries > li")).to_have_count(2)
    assert [home.read(DAILY).count(words) for words in ("a.txt", "b.txt", "The lease")] == [1, 1, 1]


def test_search_by_keyboard_alone(api, page):
    page.goto(f"{api.url}/app/history")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.type("vander")
    expect(page.locator(".hits mark")).to_have_text("Vandercook")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("article mark.cited").last).to_contain_text("The press is a Vandercook")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("vander")

    page.get_by_role("searchbox").fill("studio")
    page.get_by_label("Kind").select_option("supplier")
    expect(page.locator(".found h2")).to_have_text(["Paper mill"])
    page.get_by_label("From").fill("whenever")
    expect(page.locator("#found")).to_contain_text("whenever")


def test_an_answer_streams_and_each_sentence_shows_its_source(page, home):
    seen = threading.Event()

    def pieces():
        for text in (
            "The press is a Vandercook.\n",
            "Its rollers were recast in February.\nIt weighs <b>9</b> tonnes.",
        ):
            yield json.dumps({"message": {"content": text}, "done": seen.is_set()}).encode() + b"\n"
            assert seen.wait(60)

    with Ollama(Reply(pieces())) as model, serving(furnish(home), model="ollama:tiny", ollama_url=model.url) as api:
        page.goto(f"{api.url}/app/ask")
        say(page, "Which press is it?")
        expect(page.locator(".answer[aria-busy] .line")).to_have_text("The press is a Vandercook. 1")
        seen.set()
        expect(page.locator("#source mark.cited")).to_contain_text("The press is a Vandercook")
        page.locator(".supported", has_text="rollers").click()
        expect(page.locator("#source mark.cited")).to_have_text("Its rollers were recast in February.")
        expect(page.locator(".unsupported")).to_contain_text("It weighs <b>9</b> tonnes.Unsupported.")
        page.locator("#source h2 a").click()
        expect(page.locator("article mark.cited")).to_have_text("Its rollers were recast in February.")
        page.go_back()
        expect(page.locator(".supported")).to_have_count(2)


def test_ask_reads_an_upload(api, page):
    page.goto(f"{api.url}/app/ask")
    upload = {"name": "Studio.md", "mimeType": "text/markdown", "buffer": b"The rent is due on the third."}
    page.locator("[type=file]").set_input_files(upload)
    say(page, "When is the rent due?")
    expect(page.locator("#source .source-text")).to_have_text("The rent is due on the third.")  # not the vault's Studio


def test_chat_acts_undoes_remembers_and_forgets(api, page, home):
    page.goto(f"{api.url}/app/chat")
    say(page, "Add a task to oil the rollers on Friday")
    expect(button(page, "Undo")).to_be_visible()
    assert "rollers" in home.read("secondbrain/Tasks.md")
    page.reload()
    button(page, "Undo").click()
    expect(page.locator(".answer")).to_contain_text("Undone")
    assert not (home.vault / "secondbrain/Tasks.md").exists()
    button(page, "Forget this chat").click()
    expect(page.locator(".welcome")).to_be_visible()


def test_a_question_in_chat_is_answered_with_one_tap(api, page, home):
    for title in ("Renew the domain", "Call Sam about the ink", "Call Sam about the paper"):
        home.brain().tasks.add(title)
    page.goto(f"{api.url}/app/chat")
    say(page, "Paid for the domain.")
    expect(button(page, "Yes")).to_be_visible()
    page.reload()
    button(page, "Yes").click()
    expect(page.locator(".answer").last).to_contain_text("Completed")
    expect(button(page, "Yes")).to_have_count(0)
    say(page, "cancel the call Sam task")
    button(page, "Call Sam about the paper").click()
    expect(page.locator(".answer").last).to_contain_text("Cancelled")
    tasks = home.read("secondbrain/Tasks.md")
    assert all(
        line in tasks for line in ("[x] Renew the", "[ ] Call Sam about the ink", "[-] Call Sam about the paper")
    )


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
        page.get_by_text("Load 1 remote image").click()
        expect(page.get_by_alt_text("far")).to_have_js_property("naturalWidth", 40)
        assert "Referer" not in elsewhere.requests[0].headers
    page.locator(".graph text").click()
    expect(page.locator("h1")).to_have_text("Letterpress studio")
    expect(page.locator(".hits strong")).to_have_text(["Paper mill", "Show & tell"])


def test_an_untrusted_note_runs_and_fetches_nothing(api, page, home):
    home.write("Untrusted.md", "\n\n".join(UNTRUSTED))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{api.url}/app/notes/Untrusted.md", wait_until="networkidle")
    expect(page.locator(".prose")).to_contain_text("<script>alert(1)</script>")
    assert all(url.startswith(f"{api.url}/app/") for url in asked)


def test_health_repairs_and_history_undoes(api, page, home):
    home.write("Plan.md", "Ask the [[Paper mil]].\n")
    api.get("/app/health")
    home.now = home.now.replace(day=12)
    page.goto(f"{api.url}/app/health")
    expect(page.locator(".trend circle")).to_have_count(2)
    expect(page.get_by_label("Notes in each tier").locator("dt")).to_have_count(5)
    expect(page.locator(".score")).to_contain_text("1 broken link")
    button(page, "Accept the repair of Paper mil").click()
    expect(page.locator(".score")).to_contain_text("0 broken links")

    page.get_by_role("link", name="History").click()
    page.locator(".run summary").click()
    expect(page.locator(".diff ins")).to_contain_text("[[Paper mill")
    button(page, "Undo run 1").click()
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

    page.get_by_role("link", name="Ask").click()
    page.wait_for_load_state()
    button(page, "Sources").click()
    page.get_by_label("slack", exact=True).check()
    say(page, "When does the press arrive, in #announcements?")
    expect(page.locator("#source mark.cited")).to_contain_text("The new press arrives on Monday.")
    expect(page.locator("#source a")).to_have_attribute("target", "_blank")


def test_signing_in_leads_to_the_page_that_was_asked_for(page, home):
    with serving(furnish(home), web_token=TOKEN) as api:
        page.goto(f"{api.url}/app/notes/Paper mill.md?line=4")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.locator("mark.cited").first).to_contain_text("Orders take three weeks")
        page.get_by_role("link", name="Connections").click()
        page.wait_for_load_state()
        button(page, "Sign this browser out").click()
        expect(button(page, "Sign in")).to_be_visible()
        assert page.context.cookies() == []


def test_every_page_fits_a_small_phone_in_light_and_dark(api, page, home):
    long = "unbroken" * 20
    home.write(f"{long}.md", f"{long} [[Studio]] [[Studoi]]\n\n```\n{long}\n```\n\n|a|\n|-|\n|{long}|\n")
    api.post("/captures", json={"text": f"Need to read {long} today."})
    api.post("/app/process")
    page.set_viewport_size({"width": 340, "height": 640})
    for path in [*PAGES, f"/app/notes/{long}", f"/app/search?q={long}"]:
        page.goto(api.url + path)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 340, path
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_the_brief_loads_and_keeps_up_with_the_page(api, page, home):
    home.write("Events.md", "- [ ] Dentist #event 📅 2026-03-11\n")
    page.goto(api.url)
    expect(page.locator("#brief")).to_contain_text("Dentist")
    home.write("Events.md", "- [ ] Barber #event 📅 2026-03-11\n")
    button(page, "Complete Insure the press").click()
    page.locator("#brief").get_by_role("link", name="Barber").click()
    expect(page.locator("article")).to_contain_text("Barber")
