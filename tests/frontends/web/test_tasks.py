"""The board of tasks, and the people. The clock of `home` stands on Wednesday 11 March 2026."""

import json
import re

from tests.frontends.web.serving import text_of

CARD = "---\ntype: {}\n---\n# {}\n\n## History\n- 2026-03-01: {}\n"


def rows(api, view="all", **more):
    found = re.findall(r"data-row='(.*?)'", api.get("/app/tasks", params={"view": view, **more}).text)
    return {row["title"]: {"key": row["key"], "stamp": row["stamp"]} for row in map(json.loads, found)}


def test_each_view_holds_its_own(api, home):
    home.write("people/Tobias Lind.md", CARD.format("person", "Tobias Lind", "Wants cards"))
    api.post("/app/tasks", json={"words": "ring Tobias Lind on Friday at 3pm", "project": "Cards"})
    api.post("/app/tasks", json={"words": "Sweep", "day": "2026-03-11"})
    api.post("/app/tasks", json={"words": "Learn to bind"})
    api.post("/app/tasks", json={"words": "Tobias: send the logo by Friday", "list": ""})
    api.post("/app/tasks", json={"words": "Sun cream for Friday", "list": "packing"})
    assert {view: list(rows(api, view)) for view in ("today", "upcoming", "undated", "waiting", "people", "lists")} == {
        "today": ["Insure the press", "Sweep"],
        "upcoming": ["Ring Tobias Lind", "Order ink"],
        "undated": ["Learn to bind"],
        "waiting": ["Tobias: send the logo"],
        "people": ["Ring Tobias Lind", "Tobias: send the logo"],
        "lists": ["Sun cream for Friday"],
    }
    assert "Cards 1 Ring Tobias Lind Fri 13 Mar 15:00" in text_of(api.get("/app/tasks?view=projects"))
    assert list(rows(api, q="tobias RING")) == ["Ring Tobias Lind"]
    api.post("/app/tasks/status", json=rows(api)["Sweep"] | {"status": "cancelled"})
    assert "Today 1 Sweep" in text_of(api.get("/app/tasks?view=done"))


def test_a_button_acts_once_and_only_on_what_was_shown(api, home):
    api.post("/app/tasks", json={"words": "Water the fig every day"})
    home.write("lists/shopping.md", "---\nsecondbrain: list\n---\n- [ ] Milk\n- [ ] Eggs\n")
    fig, milk = rows(api)["Water the fig"], rows(api, "lists")["Milk"]
    assert [api.post("/app/tasks/status", json=fig | {"status": "done"}).status_code for _ in "12"] == [200, 404]
    assert home.read("secondbrain/Tasks.md").count("[x]") == 1
    home.write("lists/shopping.md", "---\nsecondbrain: list\n---\n- [ ] Eggs\n- [ ] Milk\n")
    assert api.post("/app/tasks/status", json=milk | {"status": "done"}).status_code == 404
    api.post("/app/tasks/status", json=rows(api, "lists")["Milk"] | {"status": "done"})
    assert home.read("lists/shopping.md").endswith("- [ ] Eggs\n- [x] Milk ✅ 2026-03-11\n")


def test_an_edit_changes_only_what_was_changed(api, home):
    home.write("Plan.md", "- [ ] Cal [[Paper mill|the mill]] about **rag** ⏰ 09:00 📅 2026-03-12\n")
    api.post("/app/tasks/change", json=rows(api)["Cal the mill about rag"] | {"day": "2027-01-05"})
    assert home.read("Plan.md") == "- [ ] Cal [[Paper mill|the mill]] about **rag** ⏰ 09:00 📅 2027-01-05\n"
    api.post("/app/tasks/change", json=rows(api)["Cal the mill about rag"] | {"title": "Call the mill", "day": ""})
    assert home.read("Plan.md") == "- [ ] Call [[Paper mill|the mill]]\n"
    api.post("/app/tasks/change", json=rows(api)["Call the mill"] | {"title": "Call the miller"})
    assert home.read("Plan.md") == "- [ ] Call the miller\n"
    home.write("Plan.md", "- [ ] 给[[张三]]打电话\n")
    api.post("/app/tasks/change", json=rows(api)["给张三打电话"] | {"title": "给张三写信"})
    assert home.read("Plan.md") == "- [ ] 给[[张三]]写信\n"


def test_thousands_of_tasks_come_a_screenful_at_a_time(api, home):
    home.write("Many.md", "".join(f"- [ ] Job {number}\n" for number in range(3000)))
    page = api.get("/app/tasks?view=undated")
    assert len(rows(api, "undated")) == 30 and "No date 3000" in text_of(page)
    more = re.search(r'href="([^"]*)" data-in-place', page.text)[1].replace("&amp;", "&")
    assert api.get(more).text.count("data-row=") == 90
    assert list(rows(api, q="job 2999")) == ["Job 2999"]


def test_cards_and_deals(api, home):
    home.write("people/Ada.md", CARD.format("person\nrole: Binder\nphone: 0161 496", "Ada Moss", "Back on Monday"))
    home.write("crm/Kestrel.md", CARD.format("crm\ndeal_status: won\nprice: 900 euros", "Kestrel", "Said yes"))
    api.post("/tasks", json={"title": "Thank Ada Moss"})
    assert "Ada Moss Binder Back on Monday Open: 1" in text_of(api.get("/app/people"))
    assert "Kestrel" not in text_of(api.get("/app/people?q=binder"))
    assert "Lead 0 Proposal 0 Negotiation 0 Won 1 Kestrel 900 euros Said yes" in text_of(api.get("/app/deals"))
    person = api.get("/app/people/people/Ada.md")
    assert "Tasks 1 Thank Ada Moss" in text_of(person) and 'href="tel:0161496"' in person.text
