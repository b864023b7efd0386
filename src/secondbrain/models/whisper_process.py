"""The process that `whisper.py` starts: an object of JSON in, and one out."""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

RATE = 16_000
PART_SECONDS = 240  # a long recording is heard in parts, so that memory does not grow with it
MAX_HOURS = 3
PULSE, PULSE_SECONDS = b"\0", 0.5
# No playlist is among them: those name other files and addresses to open.
FORMATS = "aac,aiff,amr,asf,caf,flac,matroska,mov,mp3,ogg,wav"


class BadAudioError(Exception):
    pass


def transcribe(request: dict[str, Any]) -> list[tuple[int, str]]:
    """Each stretch, with the second at which it begins."""
    sound = _parts(Path(request["file"]))
    first = next(sound)  # so that no model is loaded for a file that is no recording
    model, said = _load(request["model"], request["downloads"]), []
    begun = 0.0
    for part in chain([first], sound):
        segments, _ = model.transcribe(
            part,
            language=request["language"] or None,
            hotwords=", ".join(request["hints"]) + "." if request["hints"] else None,
            vad_filter=True,  # Whisper invents words for silence
            condition_on_previous_text=False,  # and repeats a mistake once it is made
        )
        said += [(int(begun + segment.start), text) for segment in segments if (text := segment.text.strip())]
        begun += len(part) / RATE
    return said


def _parts(file: Path) -> Iterator[Any]:
    """Each is cut at the quietest moment of its last seconds."""
    import numpy as np

    held, length, heard = [], 0, 0
    for samples in _samples(file):
        held.append(samples)
        length += len(samples)
        if length >= PART_SECONDS * RATE:
            whole, step = np.concatenate(held), RATE // 5
            loudness = np.abs(whole[-50 * step :]).reshape(50, step).mean(axis=1)
            cut = length - (50 - int(loudness.argmin())) * step + step // 2
            if (heard := heard + cut) > MAX_HOURS * 3600 * RATE:
                raise BadAudioError(f"It is longer than {MAX_HOURS} hours.")
            yield whole[:cut]
            held, length = [whole[cut:]], length - cut
    if not held:
        raise BadAudioError("It holds no sound.")
    yield np.concatenate(held)


def _samples(file: Path) -> Iterator[Any]:
    import av

    resampler = av.AudioResampler("flt", "mono", RATE)
    try:
        with av.open(str(file), container_options={"format_whitelist": FORMATS}, metadata_errors="ignore") as recording:
            if not recording.streams.audio:
                raise BadAudioError("It holds no sound.")
            if (recording.duration or 0) > MAX_HOURS * 3600 * av.time_base:
                raise BadAudioError(f"It is longer than {MAX_HOURS} hours.")
            for packet in recording.demux(recording.streams.audio[0]):
                with suppress(av.InvalidDataError):  # one damaged packet is a few milliseconds
                    for frame in packet.decode():
                        yield from (each.to_ndarray()[0] for each in resampler.resample(frame))
    except (av.FFmpegError, ValueError) as error:
        raise BadAudioError("It is damaged, or is not a recording.") from error


def _load(name: str, downloads: str) -> Any:
    from faster_whisper import WhisperModel

    threads = min(os.cpu_count() or 1, 4)
    options = {"device": "cpu", "compute_type": "int8", "cpu_threads": threads, "download_root": downloads}
    with suppress(Exception):  # once it is downloaded, the network is not asked again
        return WhisperModel(name, local_files_only=True, **options)
    try:
        return WhisperModel(name, **options)
    except Exception as error:  # it passes on whatever its downloader or runtime raises
        cause = " ".join(str(error).split())[:200]
        sys.exit(f"the model {name} cannot be downloaded or loaded. Check whisper_model and the network. {cause}")


def _end_with_parent() -> None:
    """A write to its pipe fails once it is gone. A waiting read would tell too, but hangs numpy's import on Windows."""
    with suppress(OSError):
        while True:
            os.write(2, PULSE)
            time.sleep(PULSE_SECONDS)
    os._exit(1)


def main() -> None:
    request = json.load(sys.stdin)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)  # captures come first
    with suppress(OSError):  # and when memory runs out, Linux should end this process and spare the bot
        Path("/proc/self/oom_score_adj").write_bytes(b"1000")
    threading.Thread(target=_end_with_parent, daemon=True).start()
    reply: dict[str, object]
    try:
        reply = {"said": transcribe(request)}
    except BadAudioError as error:
        reply = {"bad_audio": str(error)}
    json.dump(reply, sys.stdout)


if __name__ == "__main__":
    main()
