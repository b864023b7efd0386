from collections.abc import Iterator

from secondbrain import doctor
from secondbrain.brain.area import Area
from secondbrain.doctor import Check, unreadable_settings

__all__ = ["Check", "Doctor", "unreadable_settings"]


class Doctor(Area):
    def examine(self) -> Iterator[Check]:
        """Changes nothing, and asks only the services that are set up."""
        return doctor.examine(self._workspace)
