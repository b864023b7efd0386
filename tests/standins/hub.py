"""Hugging Face's file downloads: a HEAD that names the commit and the size, and a GET that may start midway."""

import hashlib
import re
import threading

from secondbrain.local_models import files
from tests.standins.server import Reply, StandIn

COMMIT = "c0ffee" + "0" * 34


class Hub(StandIn):
    """Like a mirror, it knows only the main branch. `cut_at` breaks each download of a file after so many bytes."""

    def __init__(self, contents):
        super().__init__()
        self.contents, self.cut_at = contents, None
        self.open = threading.Event()
        self.open.set()

    def serving(self, monkeypatch, cache):
        monkeypatch.setenv("HF_ENDPOINT", self.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(cache))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        return self

    def handle(self, request):
        self.open.wait()
        asked = re.fullmatch(rf"/{files.LANGUAGE.name}/resolve/(\w+)/(.+)", request.path)
        if not asked or asked[1] not in ("main", COMMIT):
            return Reply(b"", 404, {"X-Error-Code": "RevisionNotFound"})
        if (data := self.contents.get(asked[2])) is None:
            return Reply(b"", 404, {"X-Error-Code": "EntryNotFound"})
        headers = {"X-Repo-Commit": COMMIT, "ETag": f'"{hashlib.sha256(data[:4096]).hexdigest()}"'}
        if request.method == "HEAD":
            return Reply(b"", headers=headers | {"Content-Length": len(data)})
        start = int(re.search(r"\d+", request.headers.get("Range", "0"))[0])
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        if self.cut_at is not None and start:
            return Reply(b"", 403)
        return Reply(data[start : self.cut_at], 206 if start else 200, headers | {"Content-Length": len(data) - start})
