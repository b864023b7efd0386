"""The timer as each system wants it written. Every path is quoted by that system's own rules."""

import plistlib
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

MINUTES = 5


@dataclass(frozen=True)
class Call:
    name: str  # one for each vault
    python: str
    vault: str
    env: dict[str, str]
    log: Path

    @property
    def arguments(self) -> list[str]:
        return ["--vault", self.vault, "schedule", "run", "--quiet"]

    @property
    def command(self) -> list[str]:
        """`-P`, because timers start in the home folder, where the default vault has our package's name."""
        return [self.python, "-P", "-m", "secondbrain", *self.arguments]


def systemd_service(call: Call) -> str:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    env = "".join(f"Environment={quoted(f'{name}={value}')}\n" for name, value in call.env.items())
    program, *arguments = map(quoted, call.command)
    return (
        "[Unit]\nDescription=secondbrain: do what is due\n\n"
        f"[Service]\nType=oneshot\nTimeoutStartSec=6h\nNice=10\n{env}"
        f"ExecStart={program} {' '.join(arguments).replace('$', '$$')}\n"
    )


def systemd_timer() -> str:
    return (
        f"[Unit]\nDescription=secondbrain: look for due work every {MINUTES} minutes\n\n"
        f"[Timer]\nOnCalendar=*:0/{MINUTES}\nAccuracySec=10s\nPersistent=true\n\n"
        "[Install]\nWantedBy=timers.target\n"
    )


def launchd_agent(call: Call) -> str:
    agent = {
        "Label": call.name,
        "ProgramArguments": call.command,
        "EnvironmentVariables": call.env,
        "StartInterval": MINUTES * 60,
        "RunAtLoad": True,
        "StandardOutPath": str(call.log),
        "StandardErrorPath": str(call.log),
    }
    return plistlib.dumps(agent).decode()


def cron_line(call: Call) -> str:
    env = [f"{name}={shlex.quote(value)}" for name, value in call.env.items()]
    command = " ".join([*env, shlex.join(call.command), ">>", shlex.quote(str(call.log)), "2>&1"])
    return f"*/{MINUTES} * * * * " + command.replace("%", "\\%") + f" # {call.name}\n"  # a bare % would end the line


def windows_task(call: Call) -> str:
    """`pythonw` opens no window. It also has no output, and a task has no environment, so the code sets both."""
    code = (
        f"import os, runpy, sys; os.environ.update({call.env!r});"
        f" sys.stdout = sys.stderr = open({str(call.log)!r}, 'a', encoding='utf-8');"
        " runpy.run_module('secondbrain', run_name='__main__')"
    )
    return f"""<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT{MINUTES}M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT6H</ExecutionTimeLimit>
  </Settings>
  <Actions>
    <Exec>
      <Command>{escape(call.python.replace("python.exe", "pythonw.exe"))}</Command>
      <Arguments>{escape(subprocess.list2cmdline(["-P", "-c", code, *call.arguments]))}</Arguments>
    </Exec>
  </Actions>
</Task>
"""
