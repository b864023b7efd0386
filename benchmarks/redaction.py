"""How many credentials redaction takes out whole, and how many ordinary texts it leaves as they are."""

import gzip
import json
from pathlib import Path

from secondbrain.language.redaction import redact


def main() -> None:
    with gzip.open(Path(__file__).with_name("redaction-unseen.jsonl.gz"), "rt", encoding="utf-8") as file:
        cases = [json.loads(line) for line in file]
    taken = [case["secret"] not in redact(case["text"]).text for case in cases if case["secret"]]
    kept = [not redact(case["text"]).found for case in cases if not case["secret"]]
    print(f"Credentials taken out: {sum(taken)} of {len(taken)}")
    print(f"Other texts left as they are: {sum(kept)} of {len(kept)}")


if __name__ == "__main__":
    main()
