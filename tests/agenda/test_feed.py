import re
from urllib.parse import urlsplit

import pytest

from secondbrain.errors import ConfigError
from tests.agenda.samples import give, shown
from tests.frontends.web.serving import TOKEN, serving

KEY = "ghp_" + "Zq7" * 12
LIST = f"""\
- [ ] Dentist; bring the card, too #event ⏰ 15:00 📅 2026-03-12
- [ ] Rotate {KEY} 📅 2026-03-13
- [x] Done 📅 2026-03-13
- [ ] No day
"""


def test_the_calendar_has_no_secret_and_its_ids_outlast_a_move(home):
    home.write("Tasks.md", LIST)
    home.write("private/Plans.md", "- [ ] Clinic #event 📅 2026-03-14\n- [ ] Clinic's bill 📅 2026-03-14\n")
    brain = home.brain(timezone="Europe/Berlin")
    before = brain.agenda.exported()
    assert "DTSTART:20260312T140000Z" in before and "DTEND;VALUE=DATE:20260314" in before
    assert not re.search("Clinic|Zq7|Done|No day", before)
    brain.tasks.change("Dentist", day="2026-03-20")
    ids = set(re.findall("UID:.*", before))
    assert len(ids) == 2 and ids == set(re.findall("UID:.*", brain.agenda.exported()))


def test_our_own_calendar_read_back_doubles_nothing(home):
    home.write("Tasks.md", LIST + "- [ ] Choir #event 🔁 every week 📅 2026-03-04\n")
    file = give(home)
    before = shown(home, 1, 31)
    file.write_bytes(home.brain().agenda.exported().encode())
    assert shown(home, 1, 31) == before and len(before) == 5


def test_the_address_needs_no_sign_in_opens_nothing_else_and_can_be_revoked(home):
    home.write("Tasks.md", LIST)
    with serving(home, web_token=TOKEN) as client:
        assert client.get("/calendar/.ics").status_code == 404
        path = urlsplit(home.brain().agenda.address()).path
        assert home.brain(web_hosts="brain.example.test").agenda.address() == f"https://brain.example.test{path}"
        reply = client.get(path)
        assert reply.headers["content-type"].startswith("text/calendar") and "Dentist" in reply.text
        assert client.get(path.replace(".ics", "0.ics")).status_code == 404
        assert client.post(path).status_code == client.get("/agenda").status_code == 401
        signed_in = client.get("/agenda?when=tomorrow", headers={"Authorization": f"Bearer {TOKEN}"})
        assert signed_in.json()["events"][0]["start"] == "2026-03-12T15:00"
        home.brain().agenda.revoke()
        assert client.get(path).status_code == 404
        assert not home.brain().agenda.address().endswith(path)


def test_a_token_from_the_environment_must_be_long_and_is_not_ours_to_revoke(home):
    home.env["BRAIN_CALENDAR_TOKEN"] = "short"
    assert not home.brain().agenda.opens("short.ics")
    for action in (home.brain().agenda.address, home.brain().agenda.revoke):
        with pytest.raises(ConfigError):
            action()
