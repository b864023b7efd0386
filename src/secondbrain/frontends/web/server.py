"""Listening: the checks made before the port opens, and the server's life."""

import ipaddress
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn

from secondbrain.brain import Brain
from secondbrain.config import Settings, core, web
from secondbrain.errors import BrainError, ConfigError, UsageError
from secondbrain.frontends.web import replies
from secondbrain.frontends.web.app import create_app
from secondbrain.frontends.web.guard import SIGN_IN

MIN_TOKEN_LENGTH = 16
STOP_SECONDS = 5  # given to requests in progress
_MAKE_TOKEN = "Make one with `openssl rand -hex 24`, and store it with `brain config set web_token`."
_REFUSED = (
    "Refused a connection that could not be traced to your account. If it was yours, send this link's token as"
    " `Authorization: Bearer TOKEN`, or open it:"
)


def serve(
    settings: Settings,
    host: str,
    port: int,
    certificate: str | None,
    key: str | None,
    announce: Callable[[str], None],
    warn: Callable[[str], None],
    progress: Callable[[str, int, int], None],
) -> None:
    check_token(settings, host)
    brain = Brain(settings, replies.notifier(warn), progress)
    root = brain.reading.root()
    app = create_app(brain, host)
    # No access log: addresses hold searches, note names and sign-in codes.
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        ssl_certfile=certificate,
        ssl_keyfile=key,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    try:
        config.load()
    except OSError as error:
        raise ConfigError(f"Cannot use the certificate {certificate} and its key: {error.strerror}.") from error
    if not (certificate or is_loopback(host)):
        warn("Without TLS the token and your notes cross the network in the clear. Use --tls-cert, a proxy or a VPN.")
    brain.reading.count()  # a first index is built here, with its progress shown
    brain.memory.leave_project()
    with _listen(host, port) as listener, brain.notes.watching():
        address = f"{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        mode = ", read-only," if settings[core.READ_ONLY] else ""
        url = f"{'https' if certificate else 'http'}://{address}"
        app.state.access.offer_token = lambda token: warn(f"{_REFUSED} {url}{SIGN_IN}?token={token}")
        announce(f"Serving {root}{mode} at {url}")
        with _keeping_time(brain):
            uvicorn.Server(config).run([listener])


@contextmanager
def _keeping_time(brain: Brain) -> Iterator[None]:
    """So that someone who uses only the page gets the evening's filing."""
    stop = threading.Event()
    if not brain.settings[core.READ_ONLY]:
        _ = brain.workspace.writer  # built now, because two threads that each built one would not share its lock
        threading.Thread(target=brain.schedule.stand_by, args=(stop,), name="schedule", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def check_token(settings: Settings, host: str) -> None:
    token = settings[web.WEB_TOKEN]
    if not token and not is_loopback(host):
        raise UsageError(f"Other machines could reach {host or 'every address'}, so it needs a token. {_MAKE_TOKEN}")
    if not token and settings[web.WEB_HOSTS]:
        raise UsageError(f"With web_hosts set, other machines are expected, so it needs a token. {_MAKE_TOKEN}")
    if token and (len(token) < MIN_TOKEN_LENGTH or not (token.isascii() and token.isprintable())):
        raise ConfigError(f"web_token must have at least {MIN_TOKEN_LENGTH} characters, all ASCII. {_MAKE_TOKEN}")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BrainError(f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port.") from error
    # Connections inherit this. Without it a reply's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
