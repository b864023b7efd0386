"""Hand the timer to the system, for this user alone, or take it back."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from secondbrain.config import all_settings, core
from secondbrain.errors import BrainError, UsageError
from secondbrain.schedule import timer_files
from secondbrain.schedule.timer_files import Call
from secondbrain.workspace import Workspace

# What finds our own folders, git, and a model that is a command. Keys are never written into a timer.
_PASSED_ON = (
    "BRAIN_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
    "HF_HOME",
    "HF_HUB_CACHE",
    "PATH",
    "TZ",
)
_CRON_CHARACTERS = 990  # of a command; cron cuts a longer one off


@dataclass(frozen=True)
class TimerFile:
    path: str  # or `crontab`
    text: str


@dataclass(frozen=True)
class Timer:
    system: str
    name: str
    files: list[TimerFile]
    advice: list[str]


def describe(workspace: Workspace, system: str | None) -> Timer:
    system = system or _usual_system()
    env = {name: os.environ[name] for name in _PASSED_ON if os.environ.get(name)}
    if "BRAIN_HOME" in env:
        env["BRAIN_HOME"] = str(workspace.settings.config_dir.parent)
    if system == "windows":
        env.pop("PATH", None)
    folder = workspace.state.folder
    call = Call(f"secondbrain-{folder.name[:8]}", sys.executable, str(workspace.root), env, folder / "schedule.log")
    if not all(word.isprintable() for word in (*call.command, *env.values())):
        raise UsageError("A timer cannot hold a path with a line break or a control character in it.")
    advice = []
    if system == "systemd":
        units = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd" / "user"
        files = {
            units / f"{call.name}.service": timer_files.systemd_service(call),
            units / f"{call.name}.timer": timer_files.systemd_timer(),
        }
        advice.append(
            "On a server, run `loginctl enable-linger` once, so that the timer runs while you are logged out."
        )
    elif system == "launchd":
        files = {Path.home() / "Library" / "LaunchAgents" / f"{call.name}.plist": timer_files.launchd_agent(call)}
    elif system == "cron":
        if len(timer_files.cron_line(call)) > _CRON_CHARACTERS and "PATH" in env:
            del env["PATH"]
            advice.append("Your PATH is too long for a cron line, so the timer uses cron's own.")
        files = {Path("crontab"): timer_files.cron_line(call)}
    else:
        files = {folder / "task.xml": timer_files.windows_task(call)}
    if unseen := _only_in_this_shell(workspace):
        advice.append(
            f"The timer will not see these, which only this shell sets: {', '.join(unseen)}."
            f" Put them in {workspace.settings.env_file}."
        )
    return Timer(system, call.name, [TimerFile(str(path), text) for path, text in files.items()], advice)


def install(workspace: Workspace, system: str | None) -> Timer:
    """Installing again replaces the vault's timer."""
    workspace.require_vault()
    timer = describe(workspace, system)
    workspace.state.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if timer.system == "cron":
        _run("crontab", "-", stdin=_other_cron_lines(timer) + timer.files[0].text)
        return timer
    for file in timer.files:
        Path(file.path).parent.mkdir(parents=True, exist_ok=True)
        Path(file.path).write_text(file.text, encoding="utf-16" if timer.system == "windows" else "utf-8")
    if timer.system == "systemd":
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", "--now", f"{timer.name}.timer")
    elif timer.system == "launchd":
        _succeeds("launchctl", "bootout", f"{_launchd_domain()}/{timer.name}")
        _run("launchctl", "bootstrap", _launchd_domain(), timer.files[0].path)
    else:
        _run("schtasks", "/Create", "/F", "/TN", timer.name, "/XML", timer.files[0].path)
    return timer


def uninstall(workspace: Workspace, system: str | None) -> Timer:
    timer = describe(workspace, system)
    if timer.system == "cron":
        if (others := _other_cron_lines(timer)) != _crontab():
            _run("crontab", "-", stdin=others)
            return timer
    elif Path(timer.files[0].path).exists():
        if timer.system == "systemd":
            _run("systemctl", "--user", "disable", "--now", f"{timer.name}.timer")
        elif timer.system == "launchd":
            _succeeds("launchctl", "bootout", f"{_launchd_domain()}/{timer.name}")
        else:
            _run("schtasks", "/Delete", "/F", "/TN", timer.name)
        for file in timer.files:
            Path(file.path).unlink(missing_ok=True)
        return timer
    raise BrainError(f"This vault has no {timer.system} timer.")


def _usual_system() -> str:
    if named := {"darwin": "launchd", "win32": "windows"}.get(sys.platform):
        return named
    return "systemd" if _succeeds("systemctl", "--user", "show-environment") else "cron"


def _launchd_domain() -> str:
    if sys.platform == "win32":
        raise UsageError("Windows has no launchd. Leave --system out.")
    return f"gui/{os.getuid()}"


def _only_in_this_shell(workspace: Workspace) -> list[str]:
    origins = (workspace.settings.origin(item) or "" for item in all_settings().values() if item is not core.VAULT)
    names = {origin.split()[0] for origin in origins if origin.endswith(" in the environment")}
    return sorted(names - set(_PASSED_ON))


def _crontab() -> str:
    """Any other failure to read it must not be taken for an empty one, which we would then write over."""
    try:
        return _run("crontab", "-l")
    except BrainError as error:
        if "no crontab" in str(error).lower() or "can't open" in str(error):
            return ""
        raise


def _other_cron_lines(timer: Timer) -> str:
    return "".join(f"{line}\n" for line in _crontab().splitlines() if not line.endswith(f" # {timer.name}"))


def _succeeds(*command: str) -> bool:
    try:
        _run(*command)
    except BrainError:
        return False
    return True


def _run(*command: str, stdin: str = "") -> str:
    env = os.environ | {"LC_ALL": "C"}
    try:
        done = subprocess.run(command, input=os.fsencode(stdin), capture_output=True, env=env, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = error.strerror if isinstance(error, OSError) else "it took too long"
        raise BrainError(
            f"Cannot run {command[0]}: {cause}. Choose another timer with --system, or see one with --print."
        ) from error
    if done.returncode:
        raise BrainError(f"`{' '.join(command)}` failed: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout)
