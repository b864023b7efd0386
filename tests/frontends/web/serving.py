"""The real server on a loopback port, in a thread, with the test's clock."""

import base64
import html
import re
import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn

from secondbrain.brain import Brain
from secondbrain.frontends.web import replies
from secondbrain.frontends.web.app import create_app

TOKEN = "a-token-for-tests-only"
STUDIO = """---
tags: [printing]
description: The garage, as a studio.
---
# Letterpress studio

## Equipment
The press is a Vandercook, bought for 4,200 euros. Its rollers were recast in February.

## Paper
We chose cotton paper because it takes a deep impression. It comes from [[Paper mill]].
"""


def furnish(home):
    home.write("Projects/Studio.md", STUDIO)
    home.write("Paper mill.md", "---\ntype: supplier\n---\nOrders take three weeks. They supply the [[Studio]].\n")
    home.write("Chores.md", "- [ ] Insure the press 📅 2026-03-10\n- [ ] Order ink 📅 2026-04-01\n")
    return home


@contextmanager
def serving(home, port=0, **settings):
    """Gives a client of it."""
    brain = Brain(home.settings(**settings), replies.notifier(home.notices.append), clock=lambda: home.now)
    config = uvicorn.Config(create_app(brain, "127.0.0.1"), log_config=None, ws="none", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False) as client:
                client.url = url
                yield client
        finally:
            server.should_exit = True
            thread.join()


def upload(name, data):
    return {"name": name, "content": base64.b64encode(data).decode()}


def text_of(reply):
    """What a reader of the page's main part sees, on one line."""
    main = reply.text[max(reply.text.find("<main"), 0) :].partition("<dialog")[0]
    return " ".join(html.unescape(re.sub(r"""<(?:[^>"']|"[^"]*"|'[^']*')*>""", " ", main)).split())
