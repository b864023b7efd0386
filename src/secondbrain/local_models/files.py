"""The published models: where their files are, and whether they are whole."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from secondbrain import atomic
from secondbrain.errors import BrainError
from secondbrain.paths import expanded, is_file


@dataclass(frozen=True, eq=False)
class Published:
    job: str
    name: str
    revision: str
    files: dict[str, tuple[int, str]]  # each with its size and digest. Our weights fit these bytes and no others.

    @property
    def megabytes(self) -> int:
        return round(sum(size for size, _ in self.files.values()) / 1e6)

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def repository(self) -> Path:
        return hub_cache() / f"models--{self.name.replace('/', '--')}"

    def fetched(self) -> list[Path]:
        """The revisions that have every file."""
        folders = sorted(self.repository.glob("snapshots/*"), key=lambda folder: folder.name != self.revision)
        return [folder for folder in folders if all(is_file(folder / name) for name in self.files)]

    def flaw(self, folder: Path, note: Path | None = None) -> str:
        """Empty if there is none. Files that passed are noted in `note`, and are not read again until they change."""
        try:
            seen = [(folder / name).stat() for name in self.files]
            mark = repr((str(folder), [(each.st_size, each.st_mtime_ns) for each in seen])).encode()
            if note and is_file(note) and note.read_bytes() == mark:
                return ""
            if damaged := next((name for name in self.files if not self.is_whole(folder / name)), None):
                return f"{folder / damaged} is damaged, or is not that of {self.name}."
        except OSError as error:
            return f"Cannot read {error.filename}: {error.strerror}."
        if note:
            with suppress(BrainError, OSError):
                atomic.write(note, mark)
        return ""

    def is_whole(self, file: Path) -> bool:
        size, digest = self.files[file.name]
        with file.open("rb") as stream:
            return file.stat().st_size == size and hashlib.file_digest(stream, "sha256").hexdigest() == digest


LANGUAGE = Published(
    "language",
    "ibm-granite/granite-embedding-97m-multilingual-r2",
    "d0638e6c9b1f30388df3fd3187951b547c422883",
    {
        "tokenizer.json": (25_301_672, "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"),
        "model.safetensors": (194_889_568, "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"),
    },
)
ANSWERING = Published(
    "answering",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
    {
        "sentencepiece.bpe.model": (5_069_051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"),
        "model.safetensors": (470_592_698, "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4"),
    },
)
PROSE = Published(
    "prose",
    "deepset/tinyroberta-squad2",
    "12b287c9df677e28b07f0a023850dba68c997dbf",
    {
        "tokenizer.json": (1_355_881, "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd"),
        "model.safetensors": (326_133_904, "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80"),
    },
)
INFERENCE = Published(
    "inference",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    {
        "tokenizer.json": (8_656_646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"),
        "model.safetensors": (368_877_646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
    },
)
MULTILINGUAL = Published(
    "multilingual",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    {
        "tokenizer.json": (16_316_151, "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a"),
        "model.safetensors": (557_652_046, "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541"),
    },
)
MODELS = {model.job: model for model in (LANGUAGE, ANSWERING, PROSE, INFERENCE, MULTILINGUAL)}


def hub_cache() -> Path:
    """Where Hugging Face's client keeps models. It is worked out here, since a capture cannot afford that import."""
    home = os.environ.get("HF_HOME") or f"{os.environ.get('XDG_CACHE_HOME') or '~/.cache'}/huggingface"
    return expanded(os.environ.get("HF_HUB_CACHE") or f"{home}/hub")
