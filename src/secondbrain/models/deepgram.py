"""Deepgram's API for recorded speech."""

import mimetypes
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx

from secondbrain.errors import BadAudioError, ServiceError
from secondbrain.formats.text import Part
from secondbrain.language.sentences import shorten
from secondbrain.network import Service, json_object

TIMEOUT_SECONDS = 300
_ADVICE = {401: " Check DEEPGRAM_API_KEY.", 402: " The account has no credit left.", 403: " Check DEEPGRAM_API_KEY."}


class Deepgram:
    hosted = True

    def __init__(self, url: str, key: str, language: str) -> None:
        self._url, self._key, self._language = url, key, language

    def transcribe(self, file: Path, hints: Sequence[str]) -> list[Part]:
        options = {
            "model": "nova-3",
            "smart_format": "true",
            "utterances": "true",
            "diarize": "true",
            "language": self._language or "multi",
            "mip_opt_out": "true",  # otherwise the recording may be used for training
            "keyterm": list(hints),
        }
        kind = {"Content-Type": mimetypes.guess_type(file.name)[0] or "application/octet-stream"}
        access = {"Authorization": f"Token {self._key}"}
        with closing(Service("Deepgram", self._url, access, TIMEOUT_SECONDS, attempts=3)) as service:
            response = service.request("POST", "v1/listen", params=options, headers=kind, content=file.read_bytes())
        if not response.is_success:
            raise self._refusal(response)
        try:
            results = response.json()["results"]
            whole = Part(str(results["channels"][0]["alternatives"][0]["transcript"]).strip())
            return [part for part in list(map(_part, results.get("utterances") or ())) or [whole] if part.text]
        except (ValueError, LookupError, TypeError):
            raise ServiceError("Deepgram's reply holds no transcript. Check DEEPGRAM_API_URL.") from None

    def _refusal(self, response: httpx.Response) -> ServiceError:
        body = json_object(response)
        said = str(body.get("err_msg") or body.get("message") or f"status {response.status_code}")
        cause = shorten(said.replace(self._key, "…"), 200).rstrip(".")
        # A wrong option is a 400 too, and is worth another try once the setting is put right.
        if response.status_code == httpx.codes.BAD_REQUEST and "corrupt" in cause.lower():
            return BadAudioError("It is damaged, or is not a recording.")
        return ServiceError(f"Deepgram refused the recording: {cause}.{_ADVICE.get(response.status_code, '')}")


def _part(utterance: dict[str, Any]) -> Part:
    speaker = f"Speaker {int(utterance['speaker']) + 1}" if "speaker" in utterance else ""
    return Part(str(utterance["transcript"]).strip(), seconds=int(utterance["start"]), speaker=speaker)
