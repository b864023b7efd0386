"""How much of the evidence for a question reaches the model, and at what cost. No model is asked."""

import gzip
import json
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.common import SHARED, table
from secondbrain.answers.condenser import room_for_material
from secondbrain.answers.material import parts, render, size
from secondbrain.answers.retrieval import gather
from secondbrain.config import Settings
from secondbrain.models import model_for
from secondbrain.workspace import Workspace

CONTEXTS = (4096, 8192, 32_768)
EVERY = 5  # question


def measure(vault: dict, folder: Path, context: int) -> list[tuple[float, int, int]]:
    """For each question: the share of its evidence lines shown, the tokens, and the prompts that they fill."""
    settings = {"vault": str(folder / "vault"), "model": "ollama", "model_context": context}
    workspace = Workspace(Settings(settings, {"BRAIN_HOME": str(folder), "BRAIN_VECTORS": "off"}))
    model, rows = model_for(workspace, "answering"), []
    for question in vault["questions"][::EVERY]:
        if lines := [vault["notes"][path].split("\n")[line - 1] for path, line in question["lines"]]:
            material = gather(workspace, model, question["query"]).material
            shown, room = render(material), room_for_material(model, question["query"])
            rows.append(
                (mean(line.strip() in shown for line in lines), size(material), len(list(parts(material, room))))
            )
    return rows


def main() -> None:
    results: dict[int, list[tuple[float, int, int]]] = {context: [] for context in CONTEXTS}
    with gzip.open(SHARED / "data/sets/search-locomo.jsonl.gz", "rt", encoding="utf-8") as vaults:
        for vault in map(json.loads, vaults):
            with tempfile.TemporaryDirectory() as folder:
                for path, text in vault["notes"].items():
                    file = Path(folder, "vault", path)
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(text, encoding="utf-8")
                for context in CONTEXTS:
                    results[context] += measure(vault, Path(folder), context)
    rows = []
    for context, found in results.items():
        shares, tokens, prompts = zip(*found, strict=True)
        condensed = mean(count > 1 for count in prompts)
        rows.append([f"{context:,}", len(found), f"{mean(shares):.3f}", f"{mean(tokens):,.0f}", f"{condensed:.1%}"])
    table(["Context", "Questions", "Evidence shown", "Tokens", "Needed condensing"], rows)


if __name__ == "__main__":
    main()
