"""Whether a sentence says what its sources say."""

from secondbrain.grounding.checker import Judge, check, disagreement
from secondbrain.grounding.verdict import Evidence, Source, Verdict

__all__ = ["Evidence", "Judge", "Source", "Verdict", "check", "disagreement"]
