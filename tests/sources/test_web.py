import socket
from datetime import date

import httpx
import pytest

from secondbrain.errors import ServiceError, UsageError
from secondbrain.formats import worker
from secondbrain.sources import web
from secondbrain.sources.addresses import is_public
from tests.documents import docx
from tests.live import Site, pdf
from tests.standins.server import Reply

ARTICLE = """<html><head><meta charset="{charset}"><title>Bees</title>
<meta property="article:published_time" content="2025-05-04"></head><body><nav><a href="/">Home page</a></nav>
<article><h1>Bees</h1><p>Пчёлы живут в ульях. A hive holds up to sixty thousand bees in summer, and far fewer in
the winter. The queen lays about two thousand eggs on a good day.</p><p>Workers live for six weeks. They spend
the first half of it in the hive, and the second half in the fields, where they gather nectar and pollen.</p>
</article><script>alert(1)</script></body></html>"""


@pytest.mark.parametrize("charset", ["utf-8", "koi8-r"])
def test_a_page_gives_its_article_title_and_date_and_gets_no_token(live, charset):
    live.site.pages["/old"] = Reply(b"", 302, {"Location": "/bees"})
    live.site.pages["/bees"] = Reply(
        ARTICLE.format(charset=charset).encode(charset), headers={"Content-Type": "text/html"}
    )
    (page,) = live.read(f"web {live.site.url}/old", trusted=True)
    assert (page.title, page.date, page.location) == ("Bees", date(2025, 5, 4), f"{live.site.url}/bees")
    assert "Пчёлы живут в ульях." in page.text and "Home page" not in page.text and "alert" not in page.text
    assert not any("Authorization" in request.headers for request in live.site.requests)


def test_a_pdf_at_an_address(live):
    live.site.pages["/a"] = Reply(pdf("Rent is due."), headers={"Last-Modified": "Tue, 03 Mar 2026 10:00:00 GMT"})
    (page,) = live.read(f"web {live.site.url}/a", trusted=True)
    assert (page.text, page.date) == ("Rent is due.", date(2026, 3, 3))
    assert page.title_at(1).endswith("page 1")


@pytest.mark.parametrize(
    ("data", "said"),
    [(pdf("Rent is due."), "application/pdf"), (pdf("Rent is due."), "text/html"), (docx(), "text/html")],
    ids=["pdf", "pdf served as a page", "docx served as a page"],
)
def test_a_document_at_an_address_is_held_to_the_readers_bounds(live, monkeypatch, data, said):
    monkeypatch.setattr(worker, "MAX_SECONDS", 0.0001)  # less than any parser takes to load
    live.site.pages["/a"] = Reply(data, headers={"Content-Type": said})
    with pytest.raises(ServiceError, match=r"/a: it takes more than 0\.0001 seconds"):
        live.read(f"web {live.site.url}/a", trusted=True)


def test_text_is_read_in_the_encoding_that_its_server_names(live):
    headers = {"Content-Type": "text/plain; charset=iso-8859-15"}
    live.site.pages["/a"] = Reply("Rent: 9 €".encode("iso-8859-15"), headers=headers)
    assert live.read(f"web {live.site.url}/a", trusted=True)[0].text == "Rent: 9 €"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(b"", 403), "403 Forbidden. It may need a sign-in"),
        (Reply(b"", 429, {"Retry-After": 0}), "429"),
        (Reply(b"", 302, {"Location": "/a"}), "redirects without end"),
        (Reply(b"", 302, {"Location": "file:///notes.txt"}), "not a web address"),
        (Reply(b"\x89PNG" + bytes(999)), "not a text file"),
        (Reply(b"x" * 2001), "larger than"),
        (None, "Cannot reach 127.0.0.1"),
    ],
)
def test_what_cannot_be_read_is_named(live, monkeypatch, reply, message):
    monkeypatch.setattr(web, "MAX_FILE_BYTES", 2000)
    live.site.pages["/a"] = reply
    with pytest.raises(ServiceError, match=message):
        live.read(f"web {live.site.url}/a", trusted=True)


def test_only_web_addresses_are_taken(live):
    with pytest.raises(UsageError):
        live.read("web file:///notes.txt", trusted=True)


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 192.0.0.192 ::1 :: fe80::1%eth0"
    " fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1::".split(),
)
def test_private_ranges(address):
    assert not is_public(address)


def test_public_ranges():
    assert all(map(is_public, ("93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34")))


@pytest.fixture
def offline(monkeypatch):
    """Names resolve from a table, and requests are recorded in place of being sent."""
    names = {"public.example": ["93.184.216.34"], "mixed.example": ["93.184.216.34", "10.0.0.1"]}
    sent, replies = [], []

    def handle(_, request):
        sent.append(request)
        return replies.pop(0)

    def resolve(host, *_, **__):
        return [(0, 0, 0, "", (address, 0)) for address in names.get(host, [host])]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", handle)
    return sent, replies


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]", "mixed.example", "public.example@10.0.0.1"])
def test_an_address_from_elsewhere_reaches_nothing_private(live, offline, host):
    with pytest.raises(ServiceError, match="private address"):
        live.read(f"web http://{host}/")
    assert offline[0] == []


@pytest.mark.parametrize("trusted", [False, True])
def test_a_redirect_is_not_from_the_command_line(live, offline, trusted):
    sent, replies = offline
    replies.append(httpx.Response(302, headers={"Location": "http://10.0.0.1/"}))
    with pytest.raises(ServiceError, match="private address"):
        live.read("web https://public.example/", trusted=trusted)
    assert len(sent) == 1


def test_the_address_that_was_checked_is_the_one_connected_to(live, offline):
    sent, replies = offline
    replies.append(httpx.Response(200, text="Plain words."))
    assert live.read("web https://public.example/a")[0].location == "https://public.example/a"
    assert (sent[0].url.host, sent[0].headers["Host"]) == ("93.184.216.34", "public.example")
    assert sent[0].extensions["sni_hostname"] == "public.example"


def test_a_typed_host_does_not_vouch_for_its_other_ports(live):
    with Site() as other:
        live.site.pages["/a"] = Reply(b"", 302, {"Location": other.url})
        with pytest.raises(ServiceError, match="private address"):
            live.read(f"web {live.site.url}/a", trusted=True)
    assert other.requests == []
