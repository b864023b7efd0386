import json
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from secondbrain.config import sources
from secondbrain.errors import ConfigError, ReadOnlyError, UsageError
from secondbrain.frontends.web.pages import connections as page
from secondbrain.sources import connections
from secondbrain.sources.credentials import credential
from tests.frontends.web.serving import serving
from tests.standins import github, slack, zendesk
from tests.standins.google_docs import paragraph, tab
from tests.standins.server import Reply, StandIn
from tests.standins.sign_in import CLIENT

IN_SLACK = {"question": "When does the press arrive?", "sources": ["slack announcements"]}
IN_ZENDESK = {"question": "What smears?", "sources": ["zendesk"]}
ZENDESK_KINDS = {
    "API token": {"token": zendesk.TOKEN, "user": zendesk.USER},
    "OAuth token": {"token": "pasted-oauth-token"},
    "OAuth client": {"token": zendesk.SECRET, "client_id": zendesk.CLIENT},
}


def kept_anywhere(home, secret):
    return any(secret.encode() in file.read_bytes() for file in home.folder.rglob("*") if file.is_file())


def go_to_consent(api, service, client=CLIENT):
    assert api.get(api.post(f"/app/connections/{service}/sign-in", json=client).json()["go"]).status_code == 200


def test_a_pasted_token_is_tried_encrypted_used_and_never_shown(services, api, home):
    assert "refused the token" in api.post("/app/connections/github", json={"token": "wrong"}).json()["error"]
    assert credential(home.workspace(), sources.GITHUB_TOKEN) == ""

    reply = api.post("/app/connections/github", json={"token": f" {github.TOKEN}\n"})
    assert credential(home.workspace(), sources.GITHUB_TOKEN) == github.TOKEN
    shown = api.get("/app/connections").text
    assert f"Connected as {reply.json()['account']}." in shown
    assert github.TOKEN not in shown + reply.text and not kept_anywhere(home, github.TOKEN)
    assert {file.stat().st_mode & 0o777 for file in home.folder.rglob("connections.[jk]*")} == {0o600}

    assert api.delete("/app/connections/github").status_code == 200
    assert credential(home.workspace(), sources.GITHUB_TOKEN) == ""


def test_each_machine_has_its_own_key_and_a_password_is_needed_to_open(services, home):
    home.brain().connections.connect("slack", slack.TOKEN)
    key = home.settings().data_dir / "connections.key"
    first = key.read_text()
    key.unlink()
    with pytest.raises(ConfigError, match=r"connections\.key is missing"):
        credential(home.workspace(), sources.SLACK_TOKEN)
    home.brain().connections.connect("slack", slack.TOKEN)
    assert key.read_text() != first

    home.env["SB_ENCRYPTION_PASSWORD"] = "correct horse"
    home.brain().connections.connect("github", github.TOKEN)
    assert credential(home.workspace(), sources.GITHUB_TOKEN) == github.TOKEN
    for password in ("", "wrong horse"):
        home.env["SB_ENCRYPTION_PASSWORD"] = password
        assert "SB_ENCRYPTION_PASSWORD" in home.brain().connections.listed()[0].problem
        assert credential(home.workspace(), sources.SLACK_TOKEN) == slack.TOKEN


def test_the_settings_win_and_are_not_changed_from_here(services, home):
    home.brain().connections.connect("github", github.TOKEN)
    home.env["GITHUB_TOKEN"] = "from-the-environment"
    assert credential(home.workspace(), sources.GITHUB_TOKEN) == "from-the-environment"
    with pytest.raises(UsageError, match="GITHUB_TOKEN in the environment"):
        home.brain().connections.connect("github", github.TOKEN)
    with pytest.raises(ReadOnlyError):
        home.brain(read_only=True).connections.disconnect("github")


@pytest.mark.parametrize(
    "given", [{"token": zendesk.TOKEN, "user": zendesk.USER}, {"token": zendesk.SECRET, "client_id": zendesk.CLIENT}]
)
def test_zendesk_by_token_or_client(services, api, home, given):
    services.zendesk.ticket("The ink smears on coated paper", "2026-03-11T08:00:00Z")
    assert api.post("/app/connections/zendesk", json=given | {"token": "wrong"}).status_code == 502
    assert api.post("/app/connections/zendesk", json=given).json()["account"] == "Al Agent"
    assert "smears" in api.post("/ask", json=IN_ZENDESK).json()["answer"]
    assert not kept_anywhere(home, given["token"])
    api.delete("/app/connections/zendesk")
    assert home.settings()[sources.ZENDESK_USER] == home.settings()[sources.ZENDESK_CLIENT_ID] == ""


def kinds_sent(stand_in, api):
    """The kinds of credential with which a question reads Zendesk."""
    stand_in.requests.clear()
    reply = api.post("/ask", json=IN_ZENDESK).json()
    assert "smears" in reply.get("answer", ""), reply
    starts = {"Basic": "API token", "Bearer pasted": "OAuth token", "Bearer granted": "OAuth client"}
    sent = [request.headers.get("Authorization", "") for request in stand_in.requests]
    return {kind for start, kind in starts.items() if any(header.startswith(start) for header in sent)}


@pytest.fixture
def helpdesk(services):
    services.zendesk.ticket("The ink smears on coated paper", "2026-03-11T08:00:00Z")
    services.zendesk.granted["pasted-oauth-token"] = 1000
    return services.zendesk


@pytest.mark.parametrize(("old", "new"), list(permutations(ZENDESK_KINDS, 2)))
def test_connecting_zendesk_again_tries_and_keeps_only_the_new_credential(helpdesk, api, home, old, new):
    given = ZENDESK_KINDS[new]
    assert api.post("/app/connections/zendesk", json=ZENDESK_KINDS[old]).status_code == 200
    assert api.post("/app/connections/zendesk", json=given | {"token": "wrong"}).status_code == 502
    assert kinds_sent(helpdesk, api) == {old}

    assert api.post("/app/connections/zendesk", json=given).status_code == 200
    assert kinds_sent(helpdesk, api) == {new}
    kept = home.settings()[sources.ZENDESK_USER], home.settings()[sources.ZENDESK_CLIENT_ID]
    assert kept == (given.get("user", ""), given.get("client_id", ""))


def test_a_zendesk_client_that_cannot_be_opened_gives_way_to_a_token(helpdesk, api, home):
    assert api.post("/app/connections/zendesk", json=ZENDESK_KINDS["OAuth client"]).status_code == 200
    (home.settings().data_dir / "connections.key").unlink()
    assert api.post("/app/connections/zendesk", json=ZENDESK_KINDS["API token"]).status_code == 200
    assert kinds_sent(helpdesk, api) == {"API token"}


def test_a_zendesk_token_in_the_settings_wins_over_a_stored_client(helpdesk, home):
    home.brain().connections.connect("zendesk", **ZENDESK_KINDS["OAuth client"])
    home.env |= helpdesk.env
    with serving(home) as api:
        assert kinds_sent(helpdesk, api) == {"API token"}


def test_what_the_environment_would_overrule_is_not_connected(helpdesk, home):
    home.env["SB_ZENDESK_USER"] = "former@example.com"
    with pytest.raises(UsageError, match="SB_ZENDESK_USER in the environment"):
        home.brain().connections.connect("zendesk", **ZENDESK_KINDS["API token"])
    home.env["SB_ZENDESK_USER"] = zendesk.USER
    for given in (ZENDESK_KINDS["API token"], {"token": zendesk.TOKEN}):
        assert home.brain().connections.connect("zendesk", **given) == "Al Agent"


def test_a_token_for_another_zendesk_is_not_sent_to_the_former(home, monkeypatch):
    del home.env["BRAIN_ZENDESK_URL"]
    monkeypatch.setattr(connections, "_account", lambda _, context: context.settings[sources.ZENDESK_URL])
    for address, name in (("acme", "acme"), ("globex.zendesk.com", "globex"), ("", "globex")):
        tried = home.brain().connections.connect("zendesk", "token", address)
        assert tried == home.settings()[sources.ZENDESK_URL] == f"https://{name}.zendesk.com"
    home.brain().connections.disconnect("zendesk")
    assert home.settings()[sources.ZENDESK_URL] == ""


def test_a_pasted_slack_token_replaces_a_sign_in(services, api, home):
    services.slack.rotates = True
    go_to_consent(api, "slack")
    api.get(services.slack.allowed)
    assert api.post("/app/connections/slack", json={"token": "wrong"}).status_code == 502
    assert api.post("/app/connections/slack", json={"token": slack.TOKEN}).status_code == 200
    assert credential(home.workspace(), sources.SLACK_TOKEN) == slack.TOKEN
    assert len(services.slack.asked("oauth.v2.access")) == 1


def test_a_form_names_only_a_zendesk_of_zendesks(home):
    del home.env["BRAIN_ZENDESK_URL"]
    for address in ("", "other.example", "acme.zendesk.com.other.example", "other.example/acme.zendesk.com"):
        with pytest.raises(UsageError, match=r"NAME\.zendesk\.com"):
            home.brain().connections.connect("zendesk", "token", address)


def test_signing_in_to_slack_checks_the_state(services, api, home, monkeypatch):
    go_to_consent(api, "slack")
    back = services.slack.allowed
    assert api.get(back + "x").status_code == 400
    assert api.get(back.partition("&state")[0]).status_code == 400
    assert api.get(back, headers={"Cookie": "another=browser"}).status_code == 400
    assert not services.slack.asked("oauth.v2.access")
    assert [api.get(back).status_code for _ in range(2)] == [303, 400]
    assert "Monday" in api.post("/ask", json=IN_SLACK).json()["answer"]
    assert not kept_anywhere(home, slack.TOKEN)

    go_to_consent(api, "slack")
    assert "not allowed" in api.get(services.slack.denied).json()["error"]
    go_to_consent(api, "slack")
    assert api.get(services.slack.allowed.replace("/slack/", "/google/")).status_code == 400
    go_to_consent(api, "slack", CLIENT | {"client_secret": "wrong"})
    assert "Slack refused" in api.get(services.slack.allowed).json()["error"]
    monkeypatch.setattr(page, "SIGN_IN_SECONDS", -1)
    monkeypatch.setattr(page, "set_cookie", lambda _, response, name, value, __: response.set_cookie(name, value))
    go_to_consent(api, "slack")
    assert "too old" in api.get(services.slack.allowed).json()["error"]


def test_a_rotating_slack_token_is_renewed_once(services, api, home):
    services.slack.rotates = True
    go_to_consent(api, "slack")
    api.get(services.slack.allowed)
    with ThreadPoolExecutor(4) as pool:
        tokens = set(pool.map(lambda _: credential(home.workspace(), sources.SLACK_TOKEN), range(4)))
    assert (tokens, len(services.slack.asked("oauth.v2.access"))) == ({slack.TOKEN}, 2)
    assert not kept_anywhere(home, "slack-refresh-token") and not kept_anywhere(home, CLIENT["client_secret"])


def test_signing_in_to_google_reads_a_document(services, api, home):
    go_to_consent(api, "google")
    assert api.get(services.google.allowed).status_code == 303
    stored = json.loads(credential(home.workspace(), sources.GOOGLE_SERVICE_ACCOUNT))
    assert stored == CLIENT | {"type": "authorized_user", "refresh_token": "refresh"}
    document = "1" + "a" * 43
    services.google.documents[document] = ("Lease", tab("Terms", paragraph("The rent is due on the third.")))
    asked = {"question": "When is the rent due?", "sources": [f"google_docs {document}"]}
    assert "on the third" in api.post("/ask", json=asked).json()["answer"]
    assert not kept_anywhere(home, CLIENT["client_secret"])


def test_a_damaged_store_is_named(home):
    file = home.settings().config_dir / "connections.json"
    file.parent.mkdir(parents=True)
    for content, words in (("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer")):
        file.write_text(content)
        with pytest.raises(ConfigError, match=words):
            credential(home.workspace(), sources.GITHUB_TOKEN)


def test_stored_tokens_are_redacted_like_those_in_the_settings(home):
    secrets = [f"{word}-of-no-known-shape" for word in ("access", "refresh", "client", "google", "lasting")]
    in_slack = dict(zip(("slack_token", "refresh_token", "client_secret"), secrets, strict=False))
    in_google = {"type": "authorized_user", "client_secret": secrets[3], "refresh_token": secrets[4]}
    store = home.settings().tokens
    with store.locked():
        store.put("slack", "", in_slack | {"client_id": "our-client", "expires_at": "1800000000.0"}, [])
        store.put("google", "", {"google_service_account": json.dumps(in_google)}, [])
    home.brain().inbox.add(f"Pasted {' '.join(secrets)} for our-client, an authorized_user")
    assert not any(kept_anywhere(home, secret) for secret in secrets)
    assert kept_anywhere(home, "] for our-client, an authorized_user")


@pytest.mark.parametrize("name", ["connections.json", "connections.key"])
def test_a_store_that_cannot_be_opened_stops_no_capture(services, home, name):
    home.brain().connections.connect("github", github.TOKEN)
    next(home.folder.rglob(name)).write_text("{")
    home.brain().inbox.add("Buy more ink")
    assert kept_anywhere(home, "Buy more ink")


def repeat_credentials(request):
    """As some proxies do in their error pages."""
    said = f"No use for {request.headers.get('Authorization', '').partition(' ')[2]} {request.body.decode()}"
    return Reply({"error": said, "message": said}, 418)


@pytest.mark.parametrize("service", ["github", "slack", "zendesk"])
def test_a_service_that_repeats_a_token_does_not_get_it_shown(services, api, home, service):
    token = {"github": github, "slack": slack, "zendesk": zendesk}[service].TOKEN
    given, stand_in = {"token": token, "user": zendesk.USER}, getattr(services, service)
    assert api.post(f"/app/connections/{service}", json=given).status_code == 200
    sent = stand_in.requests[-1].headers["Authorization"].partition(" ")[2]
    stand_in.handle = repeat_credentials
    source = {"github": "github repo=acme/widgets", "slack": "slack announcements"}.get(service, service)
    for said in (
        api.post(f"/app/connections/{service}", json=given).text,
        api.post("/ask", json={"question": "What is new?", "sources": [source]}).text,
        str([check for check in home.brain(deepgram_api_key="").doctor.examine() if check.name == service]),
    ):
        assert ("No use for" in said, token in said, sent in said) == (True, False, False), said


def test_a_notice_does_not_repeat_a_token(services, api):
    api.post("/app/connections/slack", json={"token": slack.TOKEN})
    serve = services.slack.handle
    services.slack.handle = lambda request: (repeat_credentials if "users.info" in request.path else serve)(request)
    said = api.post("/ask", json=IN_SLACK).text
    assert ("No use for" in said, slack.TOKEN in said) == (True, False), said


def test_a_refused_sign_in_does_not_repeat_the_clients_secret(services, api):
    go_to_consent(api, "slack")
    services.slack.handle = repeat_credentials
    said = api.get(services.slack.allowed).text
    assert ("No use for" in said, CLIENT["client_secret"] in said) == (True, False), said


def test_a_wrong_token_and_a_service_that_hangs_are_told_at_once(services, home, monkeypatch):
    class Hanging(StandIn):
        def handle(self, request):
            released.wait(30)
            return Reply({})

    released = threading.Event()
    monkeypatch.setattr(connections, "TRIAL_SECONDS", 0.2)
    with Hanging() as slow, serving(home, slack_api_url=slow.url) as api:
        hung = api.post("/app/connections/slack", json={"token": "xoxb-1"}).json()["error"]
        released.set()
        assert "took too long" in hung and len(slow.requests) == 1
        monkeypatch.setattr(connections, "TRIAL_SECONDS", 30)
        wrong = api.post("/app/connections/github", json={"token": "wrong"}).json()["error"]
        assert wrong == "GitHub refused the token: it is wrong or has expired."
        refused = api.get("/app/connections/slack/back?state=x", headers={"Accept": "text/html"})
        assert 'href="/app/connections">Back to Connections' in refused.text
