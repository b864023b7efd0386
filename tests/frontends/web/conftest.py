import socket
from datetime import timedelta
from types import SimpleNamespace

import pytest

from secondbrain.config import all_settings
from tests.frontends.web.scenes import DESKTOP, chromium
from tests.frontends.web.serving import furnish, serving
from tests.standins import sign_in
from tests.standins.github import GitHub
from tests.standins.server import StandIn


@pytest.fixture(autouse=True)
def _no_other_server(home, monkeypatch):
    """Every service's address is a stand-in, and no name is looked up, whatever a question or a fuzzer names."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *more, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "Tests look up no names")
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    with StandIn() as nowhere:
        home.env |= {f"BRAIN_{key.upper()}": nowhere.url for key in all_settings() if key.endswith("_url")}
        home.env |= {"BRAIN_MODEL": "off", "BRAIN_VECTORS": "off", "DEEPGRAM_API_KEY": "so-that-no-whisper-loads"}
        yield


@pytest.fixture
def api(home):
    with serving(furnish(home)) as client:
        yield client


@pytest.fixture
def services(home):
    """The four services, none of them connected. Ask for it before `api`."""
    with GitHub() as github, sign_in.Slack() as slack, sign_in.Zendesk() as zendesk, sign_in.Google() as google:
        home.env |= {
            "BRAIN_GITHUB_API_URL": github.url,
            "BRAIN_SLACK_API_URL": slack.url,
            "BRAIN_ZENDESK_URL": zendesk.url,
            "BRAIN_GOOGLE_DOCS_API_URL": google.url,
            "BRAIN_GOOGLE_TOKEN_URL": f"{google.url}/token",
            "BRAIN_GOOGLE_SIGN_IN_URL": f"{google.url}/auth",
        }
        slack.post("The new press arrives on Monday.", home.now - timedelta(days=1))
        yield SimpleNamespace(github=github, slack=slack, zendesk=zendesk, google=google)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, request):
    """At a desktop's size, unless it is given another. A script error or a breach of the policy fails the test."""
    faults = []
    with browser.new_context(**getattr(request, "param", DESKTOP)) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: faults.append(dialog.message) if dialog.type == "alert" else dialog.accept())
        yield page
    assert faults == []
