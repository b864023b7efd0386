"""Speech to text, behind one protocol: Deepgram when there is a key, otherwise Whisper on this machine."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from secondbrain.config import media as config
from secondbrain.errors import ConfigError
from secondbrain.formats.text import Part
from secondbrain.workspace import Workspace


class Transcriber(Protocol):
    hosted: bool  # whether the recording and the hints leave the machine

    def transcribe(self, file: Path, hints: Sequence[str]) -> list[Part]:
        """Stretches with their times, and their speakers if it tells voices apart. Empty when nobody speaks.

        `hints` are names that may be said, the likeliest first."""


def transcriber_for(workspace: Workspace, path: str) -> Transcriber:
    """`path` is the recording's place in the vault. One in a private folder stays on this machine."""
    settings = workspace.settings
    language = settings[config.SPEECH_LANGUAGE]
    if not re.fullmatch(r"([a-zA-Z]{2,3}(-\w+)?)?", language):
        origin = settings.origin(config.SPEECH_LANGUAGE)
        raise ConfigError(f"{origin}: speech_language must be a code such as en or ru, not {language!r}.")
    if settings[config.DEEPGRAM_KEY] and workspace.gate.admits(path):
        from secondbrain.models.deepgram import Deepgram

        return Deepgram(settings[config.DEEPGRAM_URL], settings[config.DEEPGRAM_KEY], language)
    from secondbrain.models.whisper import Whisper

    return Whisper(settings[config.WHISPER_MODEL], settings.cache_dir / "whisper", language)
