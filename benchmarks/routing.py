"""How many questions that are meant for a vault the rules send to a live source. No source is contacted.

python -m benchmarks.routing
"""

import gzip
import json
import tempfile
import time

from benchmarks.common import SHARED, table
from secondbrain.answers.mentions import mentioned
from secondbrain.answers.reach import Reach
from secondbrain.answers.router import Router
from secondbrain.config import Settings
from secondbrain.workspace import Workspace

SETS = ("search-locomo", "search-scifact", "search-xquad-ru")
# The worst case: every service is set up.
SET_UP = {"github_token": "a", "github_repository": "acme/widgets", "slack_token": "b", "zendesk_url": "acme"}


def main() -> None:
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace(Settings(SET_UP, {"BRAIN_HOME": home}))
        for name in SETS:
            with gzip.open(SHARED / "data/sets" / f"{name}.jsonl.gz", "rt") as lines:
                questions = [one["query"] for line in lines for one in json.loads(line)["questions"]]
            started = time.process_time()
            named = [question for question in questions if mentioned(question, workspace.settings)]
            cost = (time.process_time() - started) / len(questions)
            routes = (Router(workspace, question, Reach(trusted=True), may_use_model=False) for question in named)
            rows.append([name, len(questions), sum(bool(one.route().requests) for one in routes), f"{cost * 1e3:.2f}"])
    table(["Set", "Questions", "Sent to a live source", "CPU ms to decide"], rows)


if __name__ == "__main__":
    main()
