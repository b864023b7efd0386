"""What the pages hold as they leave the server. test_browser.py uses them."""

import re

from tests.frontends.web.serving import TOKEN, furnish, serving

BROWSER = {"Accept": "text/html"}
PAGES = [
    "/",
    "/app/search",
    "/app/chat",
    "/app/history",
    "/app/health",
    "/app/connections",
    "/app/people",
    "/app/deals",
]
PAGES += [f"/app/tasks?view={view}" for view in ("all", "projects", "people", "lists", "done")]
PAGES += [f"/app/browse?view={view}" for view in ("recent", "folders", "tags")]


def test_every_page_opens_on_an_empty_vault_under_the_policy(home):
    with serving(home) as api:
        for path in [*PAGES, "/app/repairs", "/app/brief", "/app/outlook", "/app/offline"]:
            reply = api.get(path)
            assert reply.status_code == 200, path
            assert "default-src 'none'; script-src 'self';" in reply.headers["Content-Security-Policy"]
            assert not re.search(r'(?:src|href)="(?:https?:)?//', reply.text)
        missing = api.get("/app/notes/Nothing", headers=BROWSER)
        assert (missing.status_code, "<h1>Not found</h1>" in missing.text) == (404, True)
    assert home.snapshot() == {}


def test_markup_in_names_properties_and_entries_is_escaped_everywhere(api, home):
    tag = "<u onclick=x>"
    home.write(f"{tag}.md", f'---\ntype: "{tag}"\n"{tag}": "{tag}"\n---\n## {tag}\nquoin [[Studio]] [[Studoi|{tag}]]')
    api.post("/captures", json={"text": f"Need to oil the {tag} rollers today."})
    home.write(f"People/{tag}.md", f'---\nrole: "{tag}"\ndeal_status: "{tag}"\n---\n- [ ] Ring {tag} 📅 2026-03-11\n')
    [run] = api.post("/app/process").json()["runs"]
    api.post("/app/chat", json={"text": f"What is a quoin {tag}?", "key": "1"})
    more = [f"/app/notes/{tag}.md", "/app/around?path=Studio", f"/app/history/{run}", "/app/repairs"]
    more += [
        f"/app/search?q=quoin {tag}",
        f"/app/chat?q=</textarea>{tag}",
        f"/app/source?path={tag}&line=1&quote={tag}",
    ]
    more += [f"/app/edit/{tag}.md", f"/app/people/People/{tag}.md", "/app/browse?folder=People"]
    for path in PAGES + more:
        reply = api.get(path)
        assert (reply.status_code, tag in reply.text) == (200, False), path


def test_a_link_to_a_heading_or_an_entry_marks_it(api):
    assert '<mark class="cited">Paper</mark>' in api.get("/app/notes/Studio?at=paper").text
    kept = api.post("/captures", json={"text": "One.\n\nTwo."}).json()
    page = api.get(f"/app/notes/{kept['path']}", params={"at": f"^{kept['id']}"}).text
    assert re.findall(r'class="cited">(.*?)<', page) == ["One.", "Two."]


def test_attachments_cannot_run_and_only_listed_ones_are_served(api, home):
    for name in ("a.svg", "a.html", "a.js", ".env", ".obsidian/app.json"):
        home.write(name, "<script></script>")
    (home.folder / "outside.png").write_text("x")
    (home.vault / "link.png").symlink_to(home.folder / "outside.png")
    assert api.get("/app/files/a.svg").headers["Content-Security-Policy"].endswith("sandbox")
    for name in ("a.html", "a.js"):
        assert api.get(f"/app/files/{name}").headers["Content-Type"] == "application/octet-stream"
    for name in (".env", ".obsidian/app.json", "link.png", "..%2Foutside.png", str(home.folder / "outside.png")):
        assert api.get(f"/app/files/{name}").status_code == 404, name


def test_read_only_pages_offer_no_write(home):
    furnish(home).brain().inbox.add("Need to oil the rollers today.")
    home.brain().filing.process()
    with serving(home, read_only=True) as api:
        for path in ("/", "/app/tasks", "/app/history", "/app/connections"):
            assert not re.search(r"<button(?![^>]*(?:disabled|popovertarget))", api.get(path).text), path
        for path in "process correct repairs connections/github tasks entries/edit edit undo captures".split():
            assert api.post(f"/app/{path}", json={}).status_code == 403
        assert api.delete("/app/chat").status_code == 403
        before = home.snapshot()
        assert "Vandercook" in api.post("/app/chat", json={"text": "Which press is it?", "key": "1"}).text
        api.post("/app/chat", json={"text": "Remind me to buy ink", "key": "2"})
        assert (home.snapshot(), api.get("/chat").json()["exchanges"]) == (before, [])


def test_no_page_sends_the_user_to_a_terminal(api, home):
    home.write("Plan.md", "Ask the [[Paper mil]] about [[Nowhere]].\n")
    api.post("/captures", json={"text": "Need to oil the rollers."})
    api.post("/app/undo", json={"runs": str(api.post("/app/process").json()["runs"][0])})
    failed = [api.post("/app/undo", json={"runs": "99"}), api.post("/app/correct", json={"item": "7", "words": "p1"})]
    assert [reply.status_code for reply in failed] == [404, 404]
    for reply in [*map(api.get, [*PAGES, "/app/repairs", "/app/outlook"]), *failed]:
        assert not re.search(r"\bbrain [a-z]", reply.text), reply.url
    assert "`brain log`" in api.get("/runs/99").json()["error"]


def test_a_session_holds_no_token_and_ends_when_the_token_changes(home):
    with serving(furnish(home), web_token=TOKEN) as api:
        assert {api.get(path, headers=BROWSER).status_code for path in PAGES} == {303}
        assert api.get("/app/static/%2e%2e/notes/Studio").status_code == 404
        assert api.post("/app/sign-in", json={"token": "wrong"}).status_code == 403
        signed = api.post("/app/sign-in", json={"token": TOKEN, "then": "//other.example"})
        cookie = signed.headers["Set-Cookie"]
        assert signed.json()["go"] == "/" and "HttpOnly" in cookie and TOKEN not in cookie
        assert api.get("/health").status_code == 200
    with serving(home, web_token=TOKEN + "2") as api:
        assert api.get("/health", headers={"Cookie": cookie.partition(";")[0]}).status_code == 401
