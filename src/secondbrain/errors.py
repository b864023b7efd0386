"""Every failure that we can explain is a `BrainError` whose message names the cause."""


class BrainError(Exception):
    """Something could not be done."""


class UsageError(BrainError):
    """The request itself is wrong: an empty capture, a date that cannot be read."""


class NotFoundError(BrainError):
    """A named note, task or run does not exist."""


class ConfigError(BrainError):
    """A setting is missing or cannot be read."""


class VaultError(BrainError):
    """The vault, or a file in it, cannot be read or written."""


class ReadOnlyError(VaultError):
    """The `read_only` setting refused a write."""


class ServiceError(BrainError):
    """A model or an outside service failed or refused."""


class RefusedError(ServiceError):
    """The service understood, and said no."""


class BadAudioError(ServiceError):
    """The recording itself is at fault, so another try would fail too."""


class BusyError(ServiceError):
    """The service asks for a pause."""

    def __init__(self, message: str, wait_seconds: float) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


def is_expected(error: BaseException) -> bool:
    """Whether its message explains it. Any other is a fault of ours, or of a plugin."""
    return isinstance(error, BrainError | OSError)


def described(error: BaseException) -> str:
    return str(error) if is_expected(error) else f"{type(error).__name__}: {error}"
