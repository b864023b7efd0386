"""The process that fetches a model. It outlives the command that started it, and writes down why it failed."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from secondbrain.language.sentences import shorten
from secondbrain.local_models import files

ABANDONED_SECONDS = 600  # another program may be writing a newer one


def fetch(model: files.Published) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RevisionNotFoundError

    def whole(revision: str) -> None:
        for name in model.files:
            for is_again in (False, True):
                options = {"revision": revision, "cache_dir": files.hub_cache(), "force_download": is_again}
                if model.is_whole(Path(hf_hub_download(model.name, name, token=False, **options))):  # type: ignore[call-overload]
                    break
            else:
                raise ValueError(f"{name} came damaged.")

    for left in model.repository.glob("blobs/*.incomplete"):  # by a download that was killed. None is resumed.
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                left.unlink()
    try:
        whole(model.revision)
    except RevisionNotFoundError:  # a mirror may have only the branch
        whole("main")


def main(job: str, lock: str, failure: str) -> None:
    with FileLock(lock):
        try:
            fetch(files.MODELS[job])
            Path(failure).unlink(missing_ok=True)
        except Exception as error:  # the client passes on whatever its transport raises
            cause = error.__cause__ or error
            Path(failure).write_text(shorten(str(cause), 200) or type(cause).__name__, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
