"""The `brain` command in this process, on a scratch machine that reaches no service and installs no timer."""

import os
import shutil
import socket
from contextlib import chdir, contextmanager
from functools import partial

import pytest
from click.testing import CliRunner

from secondbrain.brain import Brain
from secondbrain.brain.upkeep import Schedule
from secondbrain.frontends.cli import cli, common
from tests.release.inventory import PROJECT


@contextmanager
def isolated(home, loopback=False):
    """`loopback` admits the caller's own stand-ins. `pytest.fail` raises what no `except Exception` swallows."""
    user, look_up = home.folder / "user", socket.getaddrinfo
    user.mkdir(exist_ok=True)

    def checked_look_up(host, *rest, **options):
        if not (loopback and host == "127.0.0.1"):
            pytest.fail(f"It tried to reach {host}.")
        return look_up(host, *rest, **options)

    with pytest.MonkeyPatch.context() as patch, chdir(user):
        for name in os.environ.keys() - {"PATH", "PYTHONPATH", "SYSTEMROOT"}:
            patch.delenv(name)
        quiet = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_ALLOW_PROTOCOL": "file", "NO_GCE_CHECK": "true"}
        for name, value in (home.env | quiet | {"HOME": str(user), "USERPROFILE": str(user)}).items():
            patch.setenv(name, value)
        patch.setattr(socket, "getaddrinfo", checked_look_up)
        patch.setattr(common, "Brain", partial(Brain, clock=lambda: home.now))
        for method in ("install", "uninstall"):
            patch.setattr(Schedule, method, lambda *_: pytest.fail("It tried to change the system's timers."))
        yield patch


def copy_example_vault(home):
    shutil.copytree(PROJECT / "examples" / "vault", home.vault, dirs_exist_ok=True)


def brain(arguments, stdin=""):
    """Call within `isolated`."""
    return CliRunner().invoke(cli, arguments, stdin, catch_exceptions=False, prog_name="brain")
