import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from secondbrain.frontends.web import peers
from secondbrain.frontends.web.sessions import SESSION_SECONDS
from tests.frontends.web.serving import TOKEN, furnish, serving

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's tables")
as_root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can act as another")
OTHER = 54321


@contextmanager
def connection(listening="127.0.0.1", dialled="127.0.0.1"):
    """Gives the client's socket, and both ends as the server sees them."""
    families = [socket.AF_INET6 if ":" in host else socket.AF_INET for host in (listening, dialled)]
    try:
        client, listener = socket.socket(families[1]), socket.create_server((listening, 0), family=families[0])
    except OSError:
        pytest.skip("no IPv6")
    with client, listener:
        client.connect((dialled, listener.getsockname()[1]))
        with listener.accept()[0] as accepted:
            yield client, (accepted.getpeername()[:2], accepted.getsockname()[:2])


def by_process(client, server):
    return peers._is_held_by_own_process(peers._end(*client), peers._end(*server))


@pytest.mark.parametrize("is_owner", [peers.is_owner, by_process])
@pytest.mark.parametrize("hosts", [("127.0.0.1",) * 2, ("::1",) * 2, ("127.0.0.1", "::ffff:127.0.0.1")])
def test_a_connection_is_the_owners_only_while_their_program_holds_it(is_owner, hosts):
    with connection(*hosts) as (client, (theirs, ours)):
        assert is_owner(theirs, ours)
        assert not is_owner(theirs, (ours[0], 1))
        assert not is_owner(("127.0.0.2", theirs[1]), ours)
        client.close()
        assert not is_owner(theirs, ours)


@on_linux
def test_where_it_cannot_be_told_nobody_is_the_owner(monkeypatch, tmp_path):
    with connection() as (_, ends):
        assert not any(peers.is_owner(client, ends[1]) for client in (None, ("socket", 1), ("127.0.0.1", 0)))
        with monkeypatch.context() as patch:
            patch.setattr(peers, "_TABLES", (tmp_path / "missing",))
            assert not peers.is_owner(*ends)
        monkeypatch.setattr(peers.platform, "release", lambda: "6.6.87.2-microsoft-standard-WSL2")
        for account, admitted in ((0, False), (65534, False), (1000, True)):
            monkeypatch.setattr(os, "geteuid", lambda account=account: account)
            monkeypatch.setattr(peers, "_account_in_tables", lambda *_, account=account: account)
            assert peers.is_owner(*ends) == admitted


@on_linux
def test_a_server_of_another_owner_gives_and_takes_nothing(api, home, monkeypatch):
    before = home.snapshot()
    assert api.get("/health", headers={"Authorization": "Bearer left-over"}).status_code == 200
    monkeypatch.setattr(os, "geteuid", lambda: OTHER)
    for headers in ({}, {"Authorization": "Bearer"}, {"Cookie": "brain_session="}):
        for path in ("/health", "/notes/Studio", "/openapi.json", "/app/search?q=press"):
            assert api.get(path, headers=headers).status_code == 401
        assert api.post("/captures", json={"text": "Hello."}, headers=headers).status_code == 401
    assert api.post("/app/sign-in", json={"token": ""}).status_code == 403
    shown = api.get("/", headers={"Accept": "text/html"}, follow_redirects=True).text
    assert "only the account that started it" in shown and 'name="token" value=""' in shown
    assert home.snapshot() == before


@as_root
@pytest.mark.parametrize("way", ["tables", "processes"])
def test_a_real_second_account_is_refused(api, way, monkeypatch):
    if way == "processes":
        monkeypatch.setattr(peers, "is_owner", by_process)
    script = (
        f"exec 3<>/dev/tcp/127.0.0.1/{api.base_url.port};"
        r"printf 'GET /health HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3; head -1 <&3"
    )
    for account, status in ((OTHER, b"401"), (0, b"200")):
        assert subprocess.check_output(["bash", "-c", script], user=account, cwd="/").split()[1] == status


@on_linux
def test_an_owner_who_cannot_be_told_gets_in_by_the_printed_link(home):
    blind = "from secondbrain.frontends import cli, web; import secondbrain.frontends.web.peers; web.peers._TABLES = ()"
    command = [sys.executable, "-c", f"{blind}; cli.main()", "serve", "--port", "0"]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, env=os.environ | furnish(home).env, stdout=pipe, stderr=pipe, text=True)
    try:
        with httpx.Client(base_url=process.stdout.readline().split()[-1], trust_env=False, timeout=60) as api:
            assert [api.get("/health").status_code for _ in range(2)] == [401, 401]
            link = process.stderr.readline().split()[-1]
            token = link.partition("token=")[2]
            assert f'value="{token}"' in api.get(link).text
            assert api.get("/health", headers={"Authorization": f"Bearer {token}"}).status_code == 200
            api.post("/app/sign-in", json={"token": token})
            assert "Sign out" in api.get("/app/connections").text
    finally:
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "")


def sign_in(api, headers=None):
    reply = api.post("/app/sign-in", json={"token": TOKEN}, headers=headers)
    api.cookies.clear()
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


@pytest.mark.parametrize("read_only", [False, True])
def test_signing_out_ends_that_session_alone_and_for_good(home, read_only):
    def admitted():
        return [api.get("/health", headers=cookie).status_code == 200 for cookie in (replaced, phone, laptop)]

    with serving(furnish(home), web_token=TOKEN, read_only=read_only) as api:
        replaced, laptop = sign_in(api), sign_in(api)
        phone = sign_in(api, replaced)
        assert admitted() == [False, True, True]
        api.delete("/app/sign-in", headers=phone).raise_for_status()
        assert admitted() == [False, False, True]
    with serving(home, web_token=TOKEN, read_only=read_only) as api:
        assert admitted() == [False, False, True]
        [file] = (home.settings().data_dir / "web-sessions").iterdir()
        assert file.name not in laptop["Cookie"]
        os.utime(file, (file.stat().st_mtime - SESSION_SECONDS - 1,) * 2)
        assert admitted() == [False, False, False]
        sign_in(api)
        assert not file.exists()
