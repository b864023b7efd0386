"""Whether a sentence says what its sources say."""

from secondbrain.grounding.checker import Asked, Judge, check, disagreement
from secondbrain.grounding.verdict import Evidence, Source, Verdict

__all__ = ["Asked", "Evidence", "Judge", "Source", "Verdict", "check", "disagreement"]
