"""Fixtures for tests of live sources. Every service's address is a stand-in on loopback."""

import os
import subprocess
from dataclasses import dataclass
from datetime import UTC, timedelta

import pytest

from secondbrain.answers.router import parse_source
from secondbrain.sources.context import Context
from secondbrain.sources.source import load, validate
from tests.standins.github import GitHub
from tests.standins.google_docs import GoogleDocs
from tests.standins.server import Reply, StandIn
from tests.standins.slack import Slack
from tests.standins.zendesk import Zendesk


class Site(StandIn):
    def __init__(self):
        super().__init__()
        self.pages = {}

    def handle(self, request):
        return self.pages.get(request.path, Reply("Not found", 404))


@dataclass
class Live:
    home: object
    github: GitHub
    slack: Slack
    zendesk: Zendesk
    google: GoogleDocs
    site: Site
    context: Context = None  # of the last `read`

    @property
    def requests(self):
        return [
            one for server in (self.github, self.slack, self.zendesk, self.google, self.site) for one in server.requests
        ]

    def ago(self, **length):
        return self.home.now.replace(tzinfo=UTC) - timedelta(**length)

    def stamp(self, **length):
        return f"{self.ago(**length):%Y-%m-%dT%H:%M:%SZ}"

    def stream(self, source, trusted=False, uploads=(), **settings):
        """The documents of one request, written as for --source."""
        name, values = parse_source(source)
        self.context = Context(self.home.workspace(**settings), trusted, uploads)
        try:
            yield from load(name).fetch(validate(name, load(name).Arguments, values), self.context)
        finally:
            self.context.close()

    def read(self, source, **options):
        return list(self.stream(source, **options))

    def ask(self, question, **options):
        return self.home.brain().answers.ask(question, **options)


@pytest.fixture
def live(home, monkeypatch):
    # Google's library reads NO_GCE_CHECK when it is imported, which may be before any test has set it.
    monkeypatch.setattr("google.auth.compute_engine._metadata._NO_GCE_CHECK", True)
    monkeypatch.setenv("CLOUDSDK_CONFIG", str(home.folder / "gcloud"))
    with GitHub() as github, Slack() as slack, Zendesk() as zendesk, GoogleDocs() as google, Site() as site:
        home.env |= {"TZ": "UTC", "BRAIN_GOOGLE_TOKEN_URL": f"{google.url}/token"}
        home.env |= github.env | slack.env | zendesk.env | google.env
        yield Live(home, github, slack, zendesk, google, site)


class Repository:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "-q", "-b", "main")
        self.git("config", "user.name", "Ann")
        self.git("config", "user.email", "ann@example.com")

    def git(self, *arguments, **env):
        return subprocess.check_output(["git", *arguments], cwd=self.folder, env=os.environ | env, text=True).strip()

    def commit(self, message, when, files, *options):
        for name, text in files.items():
            (self.folder / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-q", "-m", message, *options, GIT_AUTHOR_DATE=when, GIT_COMMITTER_DATE=when)
        return self.git("rev-parse", "HEAD")


def pdf(*pages):
    """The smallest that a reader accepts, with a line of text on each page."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for text in pages:
        drawing = f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET"
        font = "/Resources << /Font << /F1 3 0 R >> >>"
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {font} /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF".encode()
    )
