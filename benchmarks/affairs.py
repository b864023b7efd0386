"""Ten people's ten days, said in a conversation, and then their requests about cards, deals, lists, goals and days.

    python -m benchmarks.affairs

A reply is right if it has all that its case names, and nothing that the case rules out.
"""

import gzip
import json
import re
import tempfile
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from benchmarks.common import table
from tests.support import Home

CASES = Path(__file__).with_name("affairs-unseen.jsonl.gz")


def replies(person: dict, home: Home, local_models: bool):
    brain = home.brain(local_models=local_models)
    brain.inbox.init()
    brain.answers.models(fetch=local_models)
    for message in person["messages"]:
        home.now = datetime.fromisoformat(message["at"])
        brain.conversation.say(message["text"])
    home.now = datetime.fromisoformat(person["asked_at"])
    for number, check in enumerate(person["checks"]):
        yield check, brain.conversation.say(check["say"], f"check {number}").text


def is_right(check: dict, reply: str) -> bool:
    has, lacks = ([bool(re.search(each, reply, re.IGNORECASE)) for each in check[key]] for key in ("has", "lacks"))
    return all(has) and not any(lacks)


def main() -> None:
    people = list(map(json.loads, gzip.decompress(CASES.read_bytes()).splitlines()))
    found: dict[str, dict[bool, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for local_models in (False, True):
        for person in people:
            with tempfile.TemporaryDirectory() as folder:
                for check, reply in replies(person, Home(Path(folder)), local_models):
                    for name in (check["about"], "~all"):
                        found[name][local_models].append(is_right(check, reply))
    rows = [[name.strip("~"), len(own[True]), sum(own[False]), sum(own[True])] for name, own in sorted(found.items())]
    table(["About", "Requests", "Right by the rules", "With the local model"], rows)


if __name__ == "__main__":
    main()
