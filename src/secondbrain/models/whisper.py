"""Whisper on this machine. Each recording gets a process of its own, so the model's memory is given back after it."""

import importlib.util
import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from secondbrain.errors import BadAudioError, ServiceError
from secondbrain.formats.text import Part
from secondbrain.language.sentences import shorten
from secondbrain.local_models import worker
from secondbrain.models.whisper_process import PULSE
from secondbrain.paths import expanded
from secondbrain.plugins import needs_extra

TIMEOUT_SECONDS = 2 * 3600
_PROGRAM = Path(__file__).with_name("whisper_process.py")
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


class Whisper:
    hosted = False

    def __init__(self, model: str, downloads: Path, language: str) -> None:
        with needs_extra("speech", "Transcribing without DEEPGRAM_API_KEY"):
            if importlib.util.find_spec("faster_whisper") is None:
                raise ModuleNotFoundError(name="faster-whisper")
        self._options = {
            "model": str(expanded(model)) if model.startswith("~") else model,
            "downloads": str(downloads),
            "language": language.lower().partition("-")[0],
        }

    def transcribe(self, file: Path, hints: Sequence[str]) -> list[Part]:
        request = json.dumps(self._options | {"file": str(file), "hints": list(hints)})
        command = [sys.executable, "-P", str(_PROGRAM)]
        try:
            with worker.standing_back():
                done = subprocess.run(
                    command,
                    input=request.encode(),
                    capture_output=True,
                    timeout=TIMEOUT_SECONDS,
                    env=os.environ | _NO_TELEMETRY,
                    process_group=0,  # so that Ctrl-C reaches only us
                )
        except subprocess.TimeoutExpired:
            raise BadAudioError(f"It takes more than {TIMEOUT_SECONDS // 3600} hours to transcribe.") from None
        if done.returncode:
            log = done.stderr.replace(PULSE, b"").decode(errors="replace")
            raise ServiceError(f"Whisper stopped: {_cause(done.returncode, log)}")
        reply = json.loads(done.stdout)
        if "bad_audio" in reply:
            raise BadAudioError(reply["bad_audio"])
        return [Part(text, seconds=seconds) for seconds, text in reply["said"]]


def _cause(code: int, log: str) -> str:
    if code == -getattr(signal, "SIGKILL", 0):
        return "it was killed, most likely for lack of memory. Choose a smaller whisper_model, or add swap."
    return shorten(log.strip().rpartition("\n")[2], 400) or f"it ended with code {code}."
