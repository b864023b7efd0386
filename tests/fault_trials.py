"""Try each fault at each step of a scene, and judge what is left."""

import gc
import os
import random
import re
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from secondbrain.errors import BrainError
from tests import faults
from tests.fault_scenes import MINE
from tests.faults import DISK, NETWORK, Fault, attempt, quick_network

EDITED = "A line of my own, edited meanwhile."
PAGE_BYTES = 4096
_BETWEEN = DISK - {"git midway"} | NETWORK
MAIN_FAULTS = (faults.KILL, faults.FULL, faults.DENIED_ONCE, faults.OFFLINE_ONCE)
OTHER_FAULTS = (faults.CTRL_C, faults.FULL_ONCE, faults.DENIED, faults.OFFLINE)
_IN_RECOVERY = (faults.KILL, faults.FULL, faults.DENIED)


@dataclass(frozen=True)
class Trial:
    fault: str
    where: str
    problem: str | None  # None: it was survived


@contextmanager
def trials(scene_class, folder, every=1, only=""):
    """With `every=10`, each tenth step is tried, from a seeded start. `only` is a pattern such as `rename Tasks`."""
    with quick_network(), scene_class(folder) as scene:
        yield Trials(scene, every, only)


class Trials:
    def __init__(self, scene, every, only):
        self.every = every
        self._scene, self._only = scene, only
        self._chance = random.Random(scene.name)
        self._away = scene.folder / "unmounted"
        self._edits = scene.folder / "edits"
        scene.prepare()
        gc.collect()  # no database stays open across a fork
        scene.save("start")
        self._before, self._files_before = scene.seen(), scene.home.files()
        scene.operation()  # here, so that no child has to import anything
        self._done = scene.seen()
        scene.again()
        self._settled = scene.seen()
        gc.collect()
        self.find_steps()

    def find_steps(self):
        self._steps = self._steps_of(self._scene.operation, "start")

    def failures(self, tried=(*MAIN_FAULTS, *OTHER_FAULTS)):
        for fault in tried:
            for outcome in self._each_step(fault):
                yield Trial(fault.name, outcome.struck, self._told(fault, outcome) or self._ends_well())

    def mishaps(self):
        for kind in (self.in_recovery, self.databases, self.unmounted, self.edited):
            yield from kind()

    def in_recovery(self):
        """After each kill, each fault strikes one step of the recovery, or of the rerun if no run was begun."""
        scene = self._scene
        for first in self._each_step(faults.KILL):
            scene.save("killed")
            unfinished = self._attempt(lambda: bool(scene.home.workspace().writer.journal.unfinished())).result
            recover = scene.recover if unfinished else scene.again
            steps = self._steps_of(recover, "killed")
            for fault in _IN_RECOVERY:
                if count := sum(fault.can_strike(*step) for step in steps):
                    second = self._strike(recover, "killed", fault, self._chance.randint(1, count))
                    problem = self._named(fault, second) or self._ends_well()
                    yield Trial("in recovery", f"kill at {first.struck}, {fault.name} at {second.struck}", problem)

    def databases(self):
        """Each is deleted or overwritten at every step and after every kill, and each of its pages is damaged."""
        scene = self._scene
        for name in scene.databases:
            lost = name.endswith("state.db")
            file = (scene.state if lost else scene.cache) / name
            for harm in (_delete, _overwrite):
                fault = Fault("database", _BETWEEN, "damaged|deleted", event=partial(harm, file))
                for outcome in self._each_step(fault):
                    problem = self._named(fault, outcome) or self._ends_well(lost)
                    yield Trial(fault.name, f"{harm.__name__[1:]} {name} at {outcome.struck}", problem)
            for outcome in self._each_step(faults.KILL):
                _delete(file)
                yield Trial(fault.name, f"kill at {outcome.struck}, delete {name}", self._ends_well(lost))
            scene.restore("start")
            pages = file.stat().st_size // PAGE_BYTES if file.exists() else 0
            for harm in (_cut_at, _zero, _scribble):
                for page in self._share(pages):
                    if not re.search(self._only, where := f"{harm.__name__[1:]} page {page} of {name}"):
                        continue
                    scene.restore("start")
                    harm(file, page - 1)
                    problem = self._named(fault, self._attempt(scene.operation)) or self._ends_well(lost)
                    yield Trial(fault.name, where, problem)

    def unmounted(self):
        """The vault goes at each step, and after each kill. The operation is tried once more before it is back."""
        if not self._files_before:  # nothing tells a new vault from an empty mount point
            return
        for leaves_folder in (True, False):
            fault = Fault("unmounted", _BETWEEN, "mounted", event=partial(self._unmount, leaves_folder))
            for outcome in self._each_step(fault):
                yield Trial(fault.name, outcome.struck, self._named(fault, outcome) or self._comes_back(fault))
            for outcome in self._each_step(faults.KILL):
                fault.event()
                yield Trial(fault.name, f"kill at {outcome.struck}", self._comes_back(fault))

    def edited(self):
        if not self._files_before:
            return
        fault = Fault("edited", _BETWEEN, "edited|changing|local changes", event=self._edit, spares=_is_the_known_race)
        for outcome in self._each_step(fault):
            yield Trial(fault.name, outcome.struck, self._named(fault, outcome) or self._ends_well())
        for outcome in self._each_step(faults.KILL):
            self._edit()
            yield Trial(fault.name, f"kill at {outcome.struck}", self._ends_well())

    def _each_step(self, fault):
        steps = [" ".join(step) for step in self._steps if fault.can_strike(*step)]
        for number in self._share(len(steps)):
            if re.search(self._only, steps[number - 1]):
                yield self._strike(self._scene.operation, "start", fault, number)

    def _strike(self, operation, start, fault, number):
        self._scene.restore(start)
        outcome = self._attempt(operation, fault, number)
        assert outcome.struck, f"{self._scene.name} did not reach step {number} again"
        return replace(outcome, struck=f"step {number}{'+' * fault.lasts} ({outcome.struck})")

    def _steps_of(self, operation, start):
        self._scene.restore(start)
        return self._attempt(operation).steps

    def _share(self, steps):
        return range(self._chance.randint(1, self.every), steps + 1, self.every)

    def _attempt(self, operation, fault=None, step=0):
        """The result of one that gives none is its notices, which also come before its error."""
        scene = self._scene

        def run():
            os.environ["TMPDIR"] = tempfile.tempdir = str(scene.temporary)
            scene.home.notices.clear()
            try:
                result = operation()
            except BrainError as error:
                raise BrainError(" ".join([*scene.home.notices, str(error)])) from error
            return scene.home.notices if result is None else result

        return attempt(run, fault, step, scene.state)

    def _named(self, fault, outcome):
        if outcome.crash:
            return f"crashed: {outcome.crash}"
        if outcome.locked_calls:
            return f"held a lock across {outcome.locked_calls}"
        if outcome.error and not (fault.cause and re.search(fault.cause, outcome.error)):
            return f"did not name the cause: {outcome.error}"

    def _told(self, fault, outcome):
        """What the user was told must be true."""
        scene = self._scene
        if problem := self._named(fault, outcome):
            return problem
        if outcome.error:
            claims = scene.all_or_nothing or (
                "Nothing was changed" in outcome.error and "is saved" not in outcome.error
            )
            if claims and (changed := _differing(_lasting(scene.home.files()), self._files_before)):
                return f"changed {changed}, but said: {outcome.error}"
            return None
        if outcome.killed or re.search(fault.cause or "$^", " ".join(outcome.result)):
            return None
        if undone := _differing(_lasting(scene.seen()), self._done):
            return f"failed in silence: {undone}"

    def _ends_well(self, history_lost=False):
        scene = self._scene
        outcome = self._attempt(scene.again)
        if history_lost and "damaged" in (outcome.error or ""):  # damage is found when its page is first read
            outcome = self._attempt(scene.again)
        if problem := outcome.crash or outcome.error or outcome.locked_calls:
            return f"the next run failed: {problem}"
        if strays := list(scene.home.vault.rglob("*.tmp")):
            return f"left {[str(file.relative_to(scene.folder)) for file in strays]}"
        edited = self._edits.read_text().splitlines() if self._edits.exists() else []
        if lost := [path for path in edited if scene.home.read(path).count(EDITED) != 1]:
            return f"lost the edit in {lost}"
        seen = {name: _unedited(value) for name, value in scene.seen().items()}
        if seen != self._settled and not (history_lost and scene.is_right_without_history(seen)):
            return f"ended otherwise: {_differing(seen, self._settled)}"

    def _unmount(self, leaves_folder):
        self._scene.home.vault.rename(self._away)
        if leaves_folder:
            self._scene.home.vault.mkdir()

    def _comes_back(self, fault):
        vault = self._scene.home.vault
        outcome = self._attempt(self._scene.operation)
        if problem := self._named(fault, outcome):
            return problem
        if hidden := [file.name for file in vault.rglob("*")]:
            return f"wrote {hidden} where the disk will hide it"
        if not outcome.error:
            return "took the missing vault for an empty one"
        self._away.replace(vault)
        return self._ends_well()

    def _edit(self):
        home = self._scene.home
        paths = [
            path for path, data in _lasting(home.files()).items() if path.endswith(".md") and MINE.encode() in data
        ]
        for path in paths:
            home.edit(path, MINE, EDITED)
        self._edits.write_text("\n".join(paths))


def _is_the_known_race(kind, target):
    """Between the last look at a note and the rename over it. See docs/limits.md."""
    return kind == "rename" and target.endswith(".md")


def _unedited(value):
    return value.replace(EDITED.encode(), MINE.encode()) if isinstance(value, bytes) else value


def _lasting(files):
    return {path: data for path, data in files.items() if ".brain-" not in path}


def _differing(seen, expected):
    return {name: seen.get(name) for name in sorted({*seen, *expected}) if seen.get(name) != expected.get(name)}


def _delete(file):
    for part in file.parent.glob(f"{file.name}*"):
        part.unlink()


def _overwrite(file):
    if file.exists():
        _put(file, 0, b"?" * file.stat().st_size)


def _cut_at(file, page):
    os.truncate(file, page * PAGE_BYTES + 100)


def _zero(file, page):
    _put(file, page * PAGE_BYTES, bytes(PAGE_BYTES))


def _scribble(file, page):
    """Rows lie at a page's end. SQLite has no checksums, so it may not notice."""
    _put(file, (page + 1) * PAGE_BYTES - 24, random.Random(page).randbytes(24))


def _put(file, offset, data):
    with file.open("r+b") as handle:
        handle.seek(offset)
        handle.write(data)
