"""From the settings to the model for a job."""

from typing import Literal

from secondbrain import plugins
from secondbrain.config import Setting, Settings
from secondbrain.config import models as config
from secondbrain.models.model import Model
from secondbrain.workspace import Workspace

Job = Literal["answering", "routing", "filing", "diffs", "vision", "distilling"]
JOBS: dict[Job, Setting[str]] = {
    "answering": config.ANSWERING_MODEL,
    "routing": config.ROUTING_MODEL,
    "filing": config.FILING_MODEL,
    "diffs": config.DIFFS_MODEL,
    "vision": config.VISION_MODEL,
    "distilling": config.DISTILLING_MODEL,
}


def model_for(workspace: Workspace, job: Job) -> Model | None:
    """None when no model is set up. Nothing is contacted until the model is asked something."""
    settings = workspace.settings
    choice, notice = settings[JOBS[job]] or settings[config.MODEL], ""
    if not choice:
        choice, notice = _implied(settings)
    if choice.lower() in ("", "off", "none"):
        return None
    provider, _, name = choice.partition(":")
    provider = provider.strip().lower()
    if provider not in plugins.names("models"):  # a name of Ollama's, such as `llama3.2:3b`
        provider, name = "ollama", choice
    return Model(workspace, provider, plugins.load("models", provider).connect(name.strip(), settings), job, notice)


def model_from_command(workspace: Workspace, command_line: str, job: Job = "distilling") -> Model:
    """A program that reads the prompt on standard input and prints the reply. No shell is involved."""
    from secondbrain.models import command

    return Model(workspace, "command", command.connect(command_line, workspace.settings), job)


def _implied(settings: Settings) -> tuple[str, str]:
    """An address or a key is choice enough. But a key may be meant for another program, so its use is announced."""
    if settings.origin(config.OLLAMA_URL):
        return "ollama", ""
    if settings[config.GEMINI_API_KEY]:
        return "gemini", (
            f"Sending text to Gemini, because of {settings.origin(config.GEMINI_API_KEY)}."
            " Set `model` to gemini to hide this notice, or to off to stop."
        )
    return "", ""
