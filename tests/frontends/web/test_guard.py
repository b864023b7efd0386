import re
import signal
import socket
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from secondbrain.errors import BrainError
from secondbrain.frontends.web.guard import MAX_BODY_BYTES
from secondbrain.frontends.web.server import check_token
from tests.frontends.web.serving import TOKEN, furnish, serving

BEARER = {"Authorization": f"Bearer {TOKEN}"}


def operations(client):
    for path, methods in client.get("/openapi.json", headers=BEARER).json()["paths"].items():
        yield from ((method, re.sub(r"{\w+}", "1", path)) for method in methods)


def test_other_sites_and_names_are_refused(api, home):
    before = home.snapshot()
    for headers in [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example@localhost"},
        {"Host": "[::"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"X-Forwarded-For": "192.0.2.1"},
    ]:
        assert api.get("/health", headers=headers).status_code == 403, headers
        assert api.post("/captures", json={"text": "Hello."}, headers=headers).status_code == 403, headers
    assert home.snapshot() == before
    for headers in [{"Host": "localhost:8765"}, {"Host": "[::1]:8765"}, {"Origin": api.url}]:
        assert api.get("/health", headers=headers).status_code == 200, headers


def test_every_route_asks_for_the_token(home):
    with serving(furnish(home), web_token=TOKEN, web_hosts="https://brain.example/") as api:
        for method, path in [*operations(api), ("get", "/openapi.json")]:
            for headers in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": "brain_session=9999999999.00"}):
                assert api.request(method, path, headers=headers).status_code == 401, path
        # Proxies pass the name on, or put their own in its place.
        for name in ({"Host": "brain.example"}, {}):
            proxied = BEARER | name | {"Origin": "https://brain.example", "X-Forwarded-For": "192.0.2.1"}
            assert api.get("/health", headers=proxied).status_code == 200


def test_read_only_refuses_every_write(home):
    before = furnish(home).snapshot()
    with serving(home, read_only=True) as api:
        writes = [(method, path) for method, path in operations(api) if method != "get" and path != "/ask"]
        assert len(writes) == 10
        assert {api.request(method, path, json={}).status_code for method, path in writes} == {403}
        assert "Vandercook" in api.post("/ask", json={"question": "What is the press?"}).json()["answer"]
    assert home.snapshot() == before


def test_a_body_has_a_limit_with_or_without_a_declared_length(api):
    body = b" " * MAX_BODY_BYTES + b"{}"
    for content in (body, iter([body])):
        reply = api.post("/entries", content=content)
        assert (reply.status_code, reply.json()) == (413, {"error": "The request is larger than 4 MB."})


def test_no_path_leads_outside_what_is_indexed(home):
    outside = home.folder / "outside.md"
    outside.write_text("Unseen.")
    (furnish(home).vault / "link.md").symlink_to(outside)
    home.write(".hidden/note.md", "Unseen.")
    home.write("Left out/note.md", "Unseen.")
    with serving(home, exclude="Left out") as api:
        for path in ("..%2Foutside.md", str(outside), "link.md", ".hidden/note.md", "Left out/note.md", "%00", ""):
            assert api.get(f"/notes/{path}").status_code == 404, path


@pytest.mark.parametrize(
    ("host", "settings", "words"),
    [
        ("0.0.0.0", {}, "needs a token"),
        ("", {}, "needs a token"),
        ("::", {}, "needs a token"),
        ("brain.example", {}, "needs a token"),
        ("127.0.0.1", {"web_hosts": "brain.example"}, "needs a token"),
        ("0.0.0.0", {"web_token": "short"}, "at least 16"),
    ],
)
def test_it_does_not_start_in_the_open(home, host, settings, words):
    with pytest.raises(BrainError, match=words):
        check_token(home.settings(**settings), host)
    check_token(home.settings(web_token=TOKEN), host)


def test_the_command_serves_tls_and_stops_cleanly(home):
    pem = self_signed(furnish(home).folder / "server.pem")
    pipe = subprocess.PIPE
    process = home.start("serve", "--port", "0", "--read-only", "--tls-cert", pem, stdout=pipe, stderr=pipe, text=True)
    try:
        url = process.stdout.readline().split()[-1]
        with httpx.Client(base_url=url, verify=ssl.create_default_context(cafile=pem), trust_env=False) as api:
            assert api.get("/health", timeout=60).json()["read_only"] is True
            home.write("New.md", "A quoin locks the type.")
            assert api.get("/search?q=quoin").json()["hits"][0]["path"] == "New.md"
    finally:
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "")


def test_a_port_in_use_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Cannot listen on 127.0.0.1:{port}" in home.run("serve", "--port", port, code=1).stderr


def self_signed(file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), timedelta(days=1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = certificate.add_extension(
        x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(private + certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    return str(file)
