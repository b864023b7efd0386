"""Every proxy and every service here is on loopback."""

import os

import pytest

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.models import ModelError, model_for, stream
from secondbrain.network import Service
from tests.bot import Bot
from tests.standins.ollama import Ollama
from tests.standins.server import StandIn
from tests.standins.socks import Socks
from tests.standins.telegram import Telegram


@pytest.fixture(autouse=True)
def _no_proxy_yet(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


@pytest.mark.parametrize(
    ("name", "scheme"), [("ALL_PROXY", "socks5"), ("http_proxy", "socks5h"), ("all_proxy", "socks")]
)
def test_a_service_is_reached_through_socks(server, monkeypatch, name, scheme):
    with Socks(server) as proxy:
        monkeypatch.setenv(name, f"{scheme}://{proxy.address}/")
        Service("X", server.url).request("GET", "a")
    assert (proxy.ports, len(server.requests)) == ([proxy.port], 1)


def test_a_bare_address_is_an_http_proxy(server, monkeypatch):
    with StandIn() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removeprefix("http://"))
        Service("X", server.url).request("GET", "a")
    assert (len(proxy.requests), server.requests) == (1, [])


def test_the_bot_works_through_socks(standard, monkeypatch):
    with Telegram() as telegram, Socks(telegram) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
        with Bot(standard, telegram).running() as bot:
            bot.say("The ink is blue")
        assert bot.texts == ["The ink is blue"] and proxy.ports


def test_a_hosted_model_works_through_socks_or_says_why_not(home, monkeypatch):
    monkeypatch.setattr(stream, "is_own_network", lambda _: False)
    with Ollama("Hello.").serving(home) as server, Socks(server) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
        model = model_for(home.workspace(), "answering")
        assert model.complete("Hi") == "Hello." and proxy.ports
        proxy.fault = "hang up"
        with pytest.raises(ModelError, match=f"proxy at {proxy.address}"):
            model.complete("Hi")
        monkeypatch.setenv("ALL_PROXY", f"socks4://{proxy.address}")
        with pytest.raises(ModelError, match="ALL_PROXY"):
            model.complete("Hi")


@pytest.mark.parametrize("fault", ["hang up", "not socks", "silent"])
def test_a_proxy_that_fails_is_named_and_not_passed_over(server, monkeypatch, fault):
    with Socks(server, fault) as proxy, pytest.raises(ServiceError, match=f"proxy at {proxy.address}"):
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
        Service("X", server.url, timeout=0.3, attempts=1).request("GET", "a")
    assert server.requests == []


@pytest.mark.parametrize(
    "value", ["socks4://ann:hunter2@127.0.0.1:1", "http://ann:hunter2@127.0.0.1:port", "socks5://", "127.0.0.1:99999"]
)
def test_an_unusable_proxy_is_a_settings_error_without_its_password(server, monkeypatch, value):
    monkeypatch.setenv("ALL_PROXY", value)
    with pytest.raises(ConfigError, match=r"ALL_PROXY.*socks5://") as error:
        Service("X", server.url)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("exempt", ["127.0.0.1", "*", "localhost, ::1/128, [::1], 127.0.0.1"])
def test_no_proxy_is_obeyed(server, monkeypatch, exempt):
    monkeypatch.setenv("ALL_PROXY", "socks4://127.0.0.1:1")
    monkeypatch.setenv("NO_PROXY", exempt)
    Service("X", server.url).request("GET", "a")
    assert len(server.requests) == 1
