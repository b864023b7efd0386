"""A quick share of `benchmarks/faults.py`, and proof that it notices when a safeguard is taken away."""

from functools import partial

import pytest

from secondbrain import git
from secondbrain.backup import checkout
from secondbrain.brain.notes import Garden
from secondbrain.runs import replay, state
from secondbrain.runs.disk import Mount
from secondbrain.runs.journal import Journal
from secondbrain.runs.merge import Merged
from secondbrain.runs.slips import Slips
from secondbrain.vault.files import Vault
from tests import fault_scenes as scenes
from tests.fault_trials import Trials, trials
from tests.faults import DENIED_ONCE, FULL, KILL

EVERY = 90
FEW_STEPS = (scenes.Capture, scenes.CaptureOnNewDay, scenes.Indexing)


def problems(found):
    return (f"{trial.fault}, {trial.where}: {trial.problem}" for trial in found if trial.problem)


@pytest.mark.parametrize("scene", scenes.SCENES, ids=lambda scene: scene.name)
def test_a_share_of_all_faults_is_survived(scene, tmp_path):
    with trials(scene, tmp_path, 15 if scene in FEW_STEPS else EVERY) as tried:
        found = [*tried.failures(), *tried.mishaps()]
    assert found and not list(problems(found))


def by(*faults):
    return partial(Trials.failures, tried=faults)


def nothing(*_):
    return []


# The scene, the faults, the steps that they strike, and how to take the safeguard away.
SAFEGUARDS = {
    "half an entry is completed": (scenes.Capture, by(KILL), "write 2026", (Slips, "finish_capture", nothing)),
    "a second undo is the same undo": (scenes.Undo, by(KILL), "rename 2026", (Journal, "unfinished", nothing)),
    "a refused rename waits": (
        scenes.FilingByModel,
        by(DENIED_ONCE),
        "rename 2026-03-11.md",
        (replay, "_PASSING", ()),
    ),
    "a run outlives its log": (
        scenes.FilingByModel,
        Trials.databases,
        "rename 2026-03-11.md",
        (Slips, "staged", nothing),
    ),
    "a fetch with no link left tidies up": (
        scenes.SavedLink,
        Trials.databases,
        "rename Rye",
        (Slips, "finish_capture", nothing),
    ),
    "a repair is not planned on half a run": (
        scenes.Repair,
        by(KILL),
        "rename b",
        (Garden, "_before_change", lambda self, _: self._workspace),
    ),
    "an edit is merged": (
        scenes.Repair,
        Trials.edited,
        "rename staged",
        (replay, "merge", lambda _, ours, __: Merged(ours, True)),
    ),
    "a disk goes during a run": (scenes.Repair, Trials.unmounted, "rename b", (Mount, "is_gone", False)),
    "a bare mount point is not indexed": (
        scenes.Indexing,
        Trials.unmounted,
        "commit index",
        (Vault, "check_mounted", nothing),
    ),
    "a garbled row is damage": (
        scenes.TodoistSync,
        Trials.databases,
        "scribble page 14 of state",
        (state, "is_damage", nothing),
    ),
    "a pull leaves no half note": (
        scenes.GitSync,
        by(FULL),
        "git midway (read-tree -u|checkout)",
        (checkout, "_is_plain", nothing),
    ),
    "a dead git's lock is removed": (
        scenes.GitSync,
        by(KILL),
        "git update-ref",
        (git, "STALE_LOCK_SECONDS", float("inf")),
    ),
}


@pytest.mark.parametrize("name", SAFEGUARDS)
def test_a_safeguard_holds_and_is_missed_when_taken_away(name, tmp_path, monkeypatch):
    scene, kind, only, removal = SAFEGUARDS[name]
    with trials(scene, tmp_path, only=only) as tried:
        found = list(kind(tried))
        assert found and not list(problems(found))
        monkeypatch.setattr(*removal)
        tried.find_steps()
        assert next(problems(kind(tried)), None)
