"""When to try again: one policy for HTTP requests, and one back-off for them and for the queues."""

from __future__ import annotations

import math
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from httpx import Response

Wait = TypeVar("Wait", float, timedelta)

FIRST_WAIT_SECONDS = 0.5
MAX_WAIT_SECONDS = 120  # a server that asks for a longer wait gets none, and the caller is told
NEVER = math.inf
_PASSING = (408, 429, 500, 502, 503, 504, 529)


def backoff(earlier_failures: int, first: Wait, longest: Wait) -> Wait:
    """The wait after a failure. It doubles with each one that came before."""
    return min(first * (1 << min(max(earlier_failures, 0), 20)), longest)


def retried(
    send: Callable[[], Response],
    wait_asked: Callable[[Response], float | None],
    attempts: int,
    errors: tuple[type[Exception], ...] = (),
    longest: float = MAX_WAIT_SECONDS,
    within: float = math.inf,
    sleep: Callable[[float], None] | None = None,
) -> Response:
    """Send again after one of `errors`, a status that may pass, or a reply that asks for a wait.

    The last reply is returned, or the last error raised, when the attempts are spent, or when the next wait
    would be over `longest` seconds or would not end `within` that many of the start.
    """
    import tenacity

    def wait(state: tenacity.RetryCallState) -> float:
        assert state.outcome
        asked = None if state.outcome.failed else wait_asked(state.outcome.result())
        return backoff(state.attempt_number - 1, FIRST_WAIT_SECONDS, longest) if asked is None else asked

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(errors)
        | tenacity.retry_if_result(lambda reply: reply.status_code in _PASSING or wait_asked(reply) is not None),
        wait=wait,
        stop=lambda state: (
            state.attempt_number >= attempts
            or state.upcoming_sleep > min(longest, within - (state.seconds_since_start or 0))
        ),
        sleep=sleep or tenacity.sleep,
        retry_error_callback=lambda state: state.outcome and state.outcome.result(),
    )(send)
