from collections.abc import Sequence
from pathlib import Path

from secondbrain.answers import verification
from secondbrain.brain.area import Area


class Checking(Area):
    def verify(self, text: str, notes: Sequence[str] = (), files: Sequence[Path] = ()) -> verification.Verification:
        """Check each sentence against the named notes and files, or with none against the whole vault.

        `files` may be anywhere on this machine, so a remote front end must not pass them on.
        """
        return verification.verify(self._workspace, text, notes, files)

    def check(self, claim: str, sources: Sequence[str]) -> verification.Checked:
        """Check one claim against the given texts."""
        return verification.check_claim(claim, sources)
