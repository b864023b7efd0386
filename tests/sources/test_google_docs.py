import json

import pytest

from secondbrain.errors import BrainError, ServiceError
from tests.standins.google_docs import ACCOUNT, paragraph, tab, table
from tests.standins.server import Reply
from tests.standins.socks import Socks


@pytest.fixture
def plan(live):
    owner = {"person": {"personProperties": {"name": "Ann Lee", "email": "ann@example.com"}}}
    day = {"dateElement": {"dateElementProperties": {"displayText": "May 4"}}}
    state = {"dropdown": {"dropdownProperties": {"displayValue": "Approved"}}}
    budget = tab("Budget", table(["Item", "Cost"], ["Stand", table(["a|b", "900"])]))
    live.google.documents["1AbC"] = (
        "Launch",
        tab(
            "Plan",
            paragraph("Goals", style="HEADING_2"),
            paragraph(owner, " launches on ", day, "\ue907: ", state, {"unknownChip": {}}),
            paragraph("Hire a stand", bullet={"nestingLevel": 1}),
            children=[budget],
            footnotes={"f": {"content": [paragraph("Weather allowing.")]}},
        ),
    )
    return live


def test_tabs_tables_and_chips(plan):
    plan.google.throttle_every = 2
    first, second = plan.read("google_docs https://docs.google.com/document/d/1AbC/edit?usp=sharing")
    assert (
        first.text
        == "## Goals\n\nAnn Lee launches on May 4: Approved\n\n  - Hire a stand\n\nFootnote: Weather allowing."
    )
    assert second.text == "| Item | Cost |\n| Stand | \\| a\\\\|b \\| 900 \\| |"
    assert (second.title, second.location) == (
        "Launch: Budget",
        "https://docs.google.com/document/d/1AbC/edit?tab=t.budget",
    )
    assert plan.google.throttled


def test_keywords_keep_their_paragraphs(plan):
    assert [document.text for document in plan.read("google_docs 1AbC keywords=hiring")] == ["  - Hire a stand"]
    assert plan.context.notices == ["Paragraphs without the keywords left out, as asked: 4."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_may_be_a_path(plan, tmp_path, encoding):
    (tmp_path / "key.json").write_text(plan.google.key, encoding)
    assert plan.read("google_docs 1AbC", google_service_account=str(tmp_path / "key.json"))


def test_application_default_credentials(plan, tmp_path, monkeypatch):
    file = tmp_path / "default.json"
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(file))
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "project")
    user = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "quota_project_id": "billing"}
    for content in (plan.google.key, json.dumps(user | {"refresh_token": "refresh"})):
        file.write_text(content)
        assert plan.read("google_docs 1AbC", google_service_account="")
    assert plan.google.requests[-1].headers["x-goog-user-project"] == "billing"
    file.write_text(json.dumps(user | {"refresh_token": "revoked"}))
    with pytest.raises(ServiceError, match=r"expired or revoked.*gcloud auth.* --client-id-file="):
        plan.read("google_docs 1AbC", google_service_account="")


def test_signing_in_and_reading_go_through_a_socks_proxy(plan, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with Socks(plan.google) as proxy:
        monkeypatch.setenv("http_proxy", f"socks://{proxy.address}")
        assert plan.read("google_docs 1AbC")
    assert len(proxy.ports) == len(plan.google.requests) == 2


def test_credentials_follow_no_redirect(plan):
    plan.google.failures.append((lambda _: True, Reply(b"", 307, {"Location": plan.site.url})))
    with pytest.raises(ServiceError, match="sign in"):
        plan.read("google_docs 1AbC")
    assert plan.site.requests == []


@pytest.mark.parametrize(
    ("id", "settings", "message"),
    [
        ("unshared", {}, f"Share it with {ACCOUNT}"),
        ("gone", {}, "no document with the id gone"),
        ("../x", {}, "cannot be the id"),
        ("1AbC", {"google_service_account": "nonsense"}, "must be a service account's JSON key"),
        ("1AbC", {"google_service_account": ""}, "no credentials"),
    ],
)
def test_a_refusal_says_what_to_do(plan, id, settings, message):
    plan.google.documents["unshared"] = None
    with pytest.raises(BrainError, match=message):
        plan.read(f"google_docs {id}", **settings)
