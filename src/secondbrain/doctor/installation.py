"""The program, its settings, and the extras and other programs that they call for."""

import os
import platform
import shutil
import sys
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from importlib.metadata import version as installed_version
from shlex import quote
from typing import Any

from secondbrain import plugins
from secondbrain.config import Setting, all_settings, core, media, models, sources, tasks, telegram
from secondbrain.config.delivery import DELIVER_TO
from secondbrain.doctor.check import Finding, failure, missing_extra
from secondbrain.doctor.rehearsal import Rehearsal
from secondbrain.errors import BrainError
from secondbrain.local_models import files, supply, worker
from secondbrain.paths import expanded
from secondbrain.reports import delivery


def version(_: Rehearsal) -> Iterator[Finding]:
    extras = ", ".join(filter(plugins.has_extra, plugins.EXTRAS)) or "none"
    python = f"Python {platform.python_version()} on {sys.platform}"
    yield Finding("ok", f"secondbrain {installed_version('secondbrain')}, {python}. Extras: {extras}")
    groups: tuple[plugins.Group, ...] = ("models", "task_lists", "sources")
    for group in groups:
        for name in plugins.names(group):
            try:
                plugins.load(group, name)
            except BrainError as error:
                yield Finding("problem", str(error), "Upgrade or uninstall the package that it comes from.")


def settings(workspace: Rehearsal) -> Iterator[Finding]:
    found = [
        *_wrong_values(workspace),
        *(failure(line, "Correct the line in a text editor.") for line in workspace.settings.broken_lines()),
        *_unreadable_tokens(workspace),
        *_unknown_names(workspace),
        *_exposed_keys(workspace),
    ]
    yield from {each.detail: each for each in found}.values() or [Finding("ok", str(workspace.settings.config_dir))]


def local_models(workspace: Rehearsal) -> Iterator[Finding]:
    if not workspace.settings[models.LOCAL_MODELS]:
        yield Finding("off", "Switched off, so only plain orders, to-dos and questions are understood.")
        return
    for model in files.MODELS.values():
        found = supply.look(workspace.settings, model, closely=True)
        if found.folder:
            loaded = worker.worker_for(found.folder, model.job)
            loaded.clauses(["Call the bank"]) if model is files.LANGUAGE else loaded.findings("Who?", [["The bank"]])
            yield Finding("ok", f"{found.name} in {found.folder}")
        elif found.state == "fetching":
            yield Finding("ok", f"{found.name} is being fetched.")
        elif workspace.settings[models.LOCAL_MODELS_FOLDER]:
            fix = f"Copy {' and '.join(model.files)} of {found.name} there, or unset local_models_folder."
            yield Finding("problem", found.problem, fix)
        else:
            problem = found.problem or f"{found.name} ({found.megabytes} MB) is not fetched yet."
            yield Finding("warning", problem, supply.ADVICE)


def speech(workspace: Rehearsal) -> Iterator[Finding]:
    settings = workspace.settings
    model = settings[media.WHISPER_MODEL]
    if settings[media.DEEPGRAM_KEY]:
        yield Finding("ok", "Deepgram")
    elif not plugins.has_extra("speech"):
        if settings[telegram.TOKEN] or settings.origin(media.WHISPER_MODEL):
            yield from missing_extra("speech", "Transcribing without a Deepgram key", "warning")
    elif (folder := expanded(model)).is_absolute() and not (folder / "model.bin").is_file():
        fix = "Set whisper_model to a size, such as base, or to the folder of a converted model."
        yield Finding("problem", f"{folder} holds no Whisper model.", fix)
    else:
        yield Finding("ok", f"Whisper {model}")


def programs(workspace: Rehearsal) -> Iterator[Finding]:
    """Git for the backup, a model's command and MCP servers are checked with what they serve."""
    settings = workspace.settings
    wanted_by: dict[str, Setting[Any]] = {"git": sources.GIT_REPOSITORY, "tesseract": media.OCR_LANGUAGES}
    if present := [program for program in ("git", "tesseract", "zstd") if shutil.which(program)]:
        yield Finding("ok", ", ".join(present))
    for program, setting in wanted_by.items():
        if settings[setting] and program not in present:
            yield Finding("problem", f"{setting.key} is set, but there is no {program}.", f"Install {program}.")
    if (folder := settings[sources.GIT_REPOSITORY]) and not expanded(folder).is_dir():
        yield Finding("problem", f"git_repository names {folder}, which is no folder.", "Correct or unset it.")


def _wrong_values(workspace: Rehearsal) -> Iterator[Finding]:
    settings = workspace.settings
    further: dict[str, Callable[[], object]] = {
        core.TIMEZONE.key: lambda: workspace.zone,
        tasks.TASK_LIST.key: lambda: plugins.load("task_lists", tasks.list_name(settings)),
        telegram.ALLOWED_USERS.key: lambda: telegram.allowed_users(settings),
        DELIVER_TO.key: lambda: delivery.usual(workspace),
    }
    for key, setting in all_settings().items():
        try:
            if settings[setting] and key in further:
                further[key]()
        except BrainError as error:
            yield failure(error, f"Correct or remove it ({settings.origin(setting)}).")


def _unreadable_tokens(workspace: Rehearsal) -> Iterator[Finding]:
    """Said here once, since every live source looks in that file."""
    try:
        workspace.settings.tokens.all()
    except BrainError as error:
        yield failure(error, "Check its permissions, or remove it and connect the services again.")


def _unknown_names(workspace: Rehearsal) -> Iterator[Finding]:
    settings, known = workspace.settings, all_settings()
    variables = [name for setting in known.values() for name in setting.env_names]
    unknown = [(key, str(settings.config_file), [*known]) for key in settings.unknown_keys()]
    unknown += [(name, place, variables) for name, place in settings.unknown_variables()]
    for name, place, names in unknown:
        close = get_close_matches(name, names, 1)
        fix = f"Did you mean {close[0]}? Rename or remove it." if close else "Remove it. `brain config` lists them all."
        yield Finding("warning", f"{name} in {place} is no setting.", fix)


def _exposed_keys(workspace: Rehearsal) -> Iterator[Finding]:
    settings = workspace.settings
    origins = [settings.origin(setting) or "" for setting in all_settings().values() if setting.secret]
    for file in (settings.env_file, settings.config_file):
        holds_keys = any(origin.endswith(str(file)) for origin in origins)
        if os.name == "posix" and holds_keys and file.stat().st_mode & 0o044:
            yield Finding("warning", f"Other users may read the keys in {file}.", f"Run: chmod 600 {quote(str(file))}")
