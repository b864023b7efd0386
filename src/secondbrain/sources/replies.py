"""What the clients of hosted services share."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import httpx

from secondbrain.errors import ServiceError
from secondbrain.language.sentences import shorten
from secondbrain.network import retry_after
from secondbrain.sources.context import Context

SIDE_BY_SIDE = 4  # requests to one service
Item = TypeVar("Item")
Result = TypeVar("Result")


def refusal(response: httpx.Response, name: str, said: object = "") -> ServiceError:
    """For a status that the caller has no better words for."""
    if response.status_code == 429:
        wait = retry_after(response.headers)
        return ServiceError(
            f"{name}'s rate limit is used up. Try again {f'in {wait:.0f} seconds' if wait else 'later'}."
        )
    return ServiceError(f"{name} answered {response.status_code}: {shorten(str(said or response.reason_phrase), 300)}")


class Pages:
    """Guards a loop over pages against a server whose next page is one that was already read."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._seen: set[str] = set()

    def next(self, cursor: str | None) -> str:
        """`cursor`, or "" at the end."""
        if cursor in self._seen:
            raise ServiceError(f"{self._name} gave the same page twice, so reading stopped.")
        if cursor:
            self._seen.add(cursor)
        return cursor or ""


def detailed(
    items: Sequence[Item], detail: Callable[[Item], Result], job: str, context: Context
) -> Iterator[tuple[Item, Result | None]]:
    """Each item with what one more request says of it, in order.

    A failure costs only details: every item is still yielded, and it is raised at the end. After a few, the
    service is left in peace.
    """
    errors: list[ServiceError] = []

    def attempt(item: Item) -> Result | None:
        try:
            return detail(item) if len(errors) < SIDE_BY_SIDE else None
        except ServiceError as error:
            errors.append(error)
            return None

    missed = 0
    pool = ThreadPoolExecutor(SIDE_BY_SIDE)
    try:
        for done, (item, result) in enumerate(zip(items, pool.map(attempt, items), strict=True), 1):
            missed += result is None
            context.progress(f"Reading {job}", done, len(items))
            yield item, result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    if errors:
        raise ServiceError(f"The {job} are missing for {missed:,} of {len(items):,}. {errors[0]}")


def until_failure(items: Iterator[Item]) -> tuple[list[Item], ServiceError | None]:
    """So that the pages before a failure still count. A failure before any item is raised."""
    found: list[Item] = []
    try:
        found.extend(items)
    except ServiceError as error:
        if not found:
            raise
        return found, ServiceError(f"Reading stopped after {len(found):,}. {error}")
    return found, None
