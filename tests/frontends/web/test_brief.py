"""The brief on Today, and the overviews in the API. The clock of `home` stands on Wednesday 11 March 2026."""

from tests.frontends.web.serving import furnish, serving
from tests.standins.server import StandIn

EVENTS = "- [ ] Dentist #event 📅 2026-03-10\n- [ ] Meet Tobias Lind <u> #event 📅 2026-03-11\n"
CARD = "---\ntype: person\ndeal_status: lead\n---\n# Tobias Lind\n\n## History\n- 2026-03-01: Wants cards\n"


def texts(reply):
    return [point["text"] for section in reply.json()["sections"] for point in section["points"]]


def test_today_shows_each_thing_once_and_no_passed_event(api, home):
    home.write("Events.md", EVENTS)
    home.write("people/Tobias Lind.md", CARD)
    page, brief = api.get("/").text, api.get("/app/brief").text
    assert 'data-load="/app/brief"' in page and "Dentist" not in page + brief
    assert "Insure the press" in page and "Insure the press" not in brief and "Overdue" not in brief
    assert "Meet Tobias" not in page and 'href="/app/notes/Events.md?line=2">Meet Tobias Lind' in brief
    assert "Wants cards</a>" in brief and "<u>" not in brief


def test_today_asks_no_calendar_and_the_brief_names_one_that_fails(home):
    with StandIn() as calendar:
        home.env["BRAIN_CALENDARS"] = f"{calendar.url}/work.ics"
        with serving(furnish(home)) as api:
            assert api.get("/").status_code == 200 and calendar.requests == []
            brief = api.get("/app/brief")
    assert brief.status_code == 200 and "Calendar 1 (127.0.0.1)" in brief.text


def test_each_overview_has_a_route(api, home):
    home.write("Events.md", EVENTS)
    home.write("people/Tobias Lind.md", CARD)
    home.write("Waiting.md", "---\nsecondbrain: waiting\n---\n- [ ] Tobias: send the logo\n")
    api.post("/chat", json={"message": "Add milk to the shopping list"})
    assert any("Insure the press" in text for text in texts(api.get("/brief")))
    assert texts(api.get("/recap?when=yesterday")) == ["Dentist"]
    assert texts(api.get("/people")) == ["Tobias Lind"]
    assert any("Wants cards" in text for text in texts(api.get("/people?name=Tobias")))
    assert texts(api.get("/deals"))[0].startswith("Tobias Lind")
    assert "logo" in texts(api.get("/waiting"))[0]
    assert texts(api.get("/lists")) == texts(api.get("/lists?name=shopping")) == ["Milk"]
    failed = [api.get(path).status_code for path in ("/recap?when=wibble", "/people?name=Zed", "/lists?name=zed")]
    assert failed == [400, 404, 404]
