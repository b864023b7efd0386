"""A program as a model: the prompt on standard input, the reply on standard output, in an empty folder."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from secondbrain.config import Settings, all_settings
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import ConfigError
from secondbrain.models.agents import WORKING_FOLDER, Agent, agent_for
from secondbrain.models.provider import OWN_PROMPT_MARKER, ModelError, Reply, Request
from secondbrain.paths import is_file

MAX_OUTPUT_BYTES = 8 * 1024 * 1024


class Command:
    hosted = True  # where a program sends its input cannot be known
    context = 32_768

    def __init__(self, words: list[str], settings: Settings) -> None:
        self.name = Path(words[0]).name
        self._words, self._settings = words, settings

    def generate(self, request: Request) -> Reply:
        if request.images:
            raise ModelError(f"The command {self.name} cannot be shown images. Set vision_model to another provider.")
        program = shutil.which(self._words[0])
        if not program:
            raise ModelError(f"There is no program {self._words[0]!r}. Install it, or give its full path.")
        agent = agent_for(self.name)
        prompt = agent.disarmed("\n\n".join(filter(None, (OWN_PROMPT_MARKER, request.system, request.prompt))))
        with tempfile.TemporaryDirectory(prefix="secondbrain-model-", ignore_cleanup_errors=True) as scratch:
            words = [str(Path(program).absolute()), *agent.arguments(self._words[1:], Path(scratch))]
            code, output, errors = self._run(words, agent, prompt, Path(scratch), request.timeout)
        if code:
            last_line = (errors.strip() or output.strip() or "no message").splitlines()[-1]
            said = agent.complaint(output) or agent.complaint(errors) or last_line
            raise ModelError(f"{self.name} failed with exit code {code}: {said}")
        yield from agent.read(output)

    def _run(self, words: list[str], agent: Agent, prompt: str, scratch: Path, timeout: float) -> tuple[int, str, str]:
        folder = scratch / WORKING_FOLDER
        folder.mkdir(exist_ok=True)
        # Files, not pipes: a child that outlives the program would hold a pipe open.
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            given.write(prompt.encode())
            given.seek(0)
            environment = self._environment(agent) | {"PWD": str(folder)}
            try:
                process = subprocess.Popen(
                    words, stdin=given, stdout=out, stderr=errors, cwd=folder, env=environment, start_new_session=True
                )
            except OSError as error:
                raise ModelError(f"Cannot start {self.name}: {error.strerror}.") from None
            try:
                return self._wait(process, timeout, (out, errors)), _text(out), _text(errors)
            finally:
                _stop(process)

    def _wait(self, process: subprocess.Popen[bytes], timeout: float, outputs: tuple[IO[bytes], ...]) -> int:
        deadline = time.monotonic() + timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
            if sum(os.fstat(file.fileno()).st_size for file in outputs) > MAX_OUTPUT_BYTES:
                raise ModelError(f"{self.name} printed more than {MAX_OUTPUT_BYTES >> 20} MB, and was stopped.")
            if process.returncode is not None:
                return process.returncode
            if time.monotonic() > deadline:
                raise ModelError(f"{self.name} did not finish within {timeout:g} seconds. Raise model_timeout.")

    def _environment(self, agent: Agent) -> dict[str, str]:
        """Ours, without the vault's address or the keys of other services."""
        ours = {name for setting in all_settings().values() if setting.secret for name in setting.env_names}
        hidden = (ours - {"GEMINI_API_KEY", "OPENAI_API_KEY"}) | {"VAULT_PATH", "BRAIN_VAULT", "OLDPWD"}
        kept = {name: value for name, value in os.environ.items() if name not in hidden}
        return kept | agent.environment(self._settings)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """With all that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    data = file.read(MAX_OUTPUT_BYTES)
    try:
        return decode(data).text
    except NotTextError:
        return data.decode(errors="replace")


def connect(command_line: str, settings: Settings) -> Command:
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        words = shlex.split(command_line.replace("\\", "\\\\") if sys.platform == "win32" else command_line)
    except ValueError as error:
        raise ConfigError(f"The model's command cannot be read: {str(error).lower()}.") from None
    if not words or not words[0] or "\0" in command_line:
        raise ConfigError("The model's command names no program. Write, for example, command:claude.")
    return Command([_anchored(word) for word in words], settings)


def _anchored(word: str) -> str:
    """The program runs in another folder, so a path such as `./script.py` is made absolute."""
    word = os.path.expanduser(word)  # noqa: PTH111, since Path would rewrite an argument that is no path
    is_path = ("/" in word or "." in word) and is_file(Path(word))
    return str(Path(word).absolute()) if is_path else word
