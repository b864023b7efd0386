import gzip
from datetime import timedelta

import pytest

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.network import MAX_REPLY_BYTES, Service
from secondbrain.retries import backoff
from tests.standins.server import Reply, StandIn


class Scripted(StandIn):
    def __init__(self, *replies):
        super().__init__()
        self.replies = list(replies)

    def handle(self, request):
        return self.replies.pop(0)


def test_waits_as_asked_and_backs_off_otherwise():
    waits = []
    with Scripted(Reply(status=429, headers={"Retry-After": 7}), None, Reply(status=503), Reply({"a": 1})) as server:
        assert Service("X", server.url, sleep=waits.append).request("GET", "/v1").json() == {"a": 1}
    assert waits == [7, 1, 2]


def test_a_back_off_doubles_up_to_its_limit():
    assert [backoff(failures, 1, 5) for failures in (0, 1, 2, 3, 10**6)] == [1, 2, 4, 5, 5]
    assert backoff(10**6, timedelta(minutes=5), timedelta(hours=2)) == timedelta(hours=2)


def test_a_refusal_or_a_very_long_wait_is_handed_back():
    with Scripted(Reply(status=401), Reply(status=429, headers={"Retry-After": 3600})) as server:
        service = Service("X", server.url, sleep=pytest.fail)
        assert [service.request("GET", "a").status_code for _ in range(2)] == [401, 429]


def test_the_key_follows_a_redirect_only_on_its_own_host():
    with Scripted() as other:
        moved = (Reply(status=302, headers={"Location": place}) for place in ("/b", other.url))
        with Scripted(*moved) as server:
            service = Service("X", server.url, {"Authorization": "key"})
            for path in ("a", other.url):
                with pytest.raises(ServiceError, match="another host"):
                    service.request("GET", path)
    assert [(request.path, request.headers["Authorization"]) for request in server.requests] == [
        ("/a", "key"),
        ("/b", "key"),
    ]
    assert other.requests == []


def test_a_reply_is_bounded_after_unpacking():
    packed = Reply(gzip.compress(bytes(MAX_REPLY_BYTES + 1), 1), headers={"Content-Encoding": "gzip"})
    with Scripted(packed) as server, pytest.raises(ServiceError, match="larger than 32 MB"):
        Service("X", server.url).request("GET", "a")


def test_a_failure_names_the_service_and_not_the_path():
    with Scripted(None) as server, pytest.raises(ServiceError, match=r"^Cannot reach X at 127\.0\.0\.1: \w+\.$"):
        Service("X", server.url, attempts=1).request("GET", "secret")


@pytest.mark.parametrize(("root", "key"), [("example.org", "k"), ("http://127.0.0.1", "ключ")])
def test_a_bad_address_or_key_is_a_settings_error(root, key):
    with pytest.raises(ConfigError):
        Service("X", root, {"Authorization": key})
