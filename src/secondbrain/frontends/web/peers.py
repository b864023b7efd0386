"""Whether the other end of a connection is a program of the account that runs the server."""

import ipaddress
import os
import platform
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

End = tuple[ipaddress.IPv4Address | ipaddress.IPv6Address, int]

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
_UNMAPPED = 65534  # what every account outside a container looks like from within it
_READINGS = 3  # a table that changes while it is read may skip a row


def is_owner(client: Sequence[Any] | None, server: Sequence[Any] | None) -> bool:
    """Each is a host and a port. False also when it cannot be told."""
    try:
        theirs, ours = _end(*client or ()), _end(*server or ())
    except (TypeError, ValueError):
        return False
    if sys.platform == "linux":
        account = os.geteuid()
        # Under WSL, root relays the connections of every Windows account.
        is_shared = account == _UNMAPPED or (account == 0 and "microsoft" in platform.release().lower())
        return not is_shared and _account_in_tables(theirs, ours) == account
    else:  # noqa: RET505 (mypy skips only a branch)
        return _is_held_by_own_process(theirs, ours)


def _end(host: str | bytes, port: int) -> End:
    address = ipaddress.ip_address(host)
    return getattr(address, "ipv4_mapped", None) or address, port


def _account_in_tables(theirs: End, ours: End) -> int | None:
    for table in _TABLES * _READINGS:
        for row in _rows(table, f":{theirs[1]:04X} "):
            local, remote, account, inode = row[1], row[2], row[7], row[9]
            # A socket that its program has closed has no inode, and is listed as root's.
            if inode != "0" and (_listed_end(local), _listed_end(remote)) == (theirs, ours):
                return int(account)
    return None


def _rows(table: Path, holding: str) -> Iterator[list[str]]:
    with suppress(OSError), table.open(encoding="ascii") as lines:
        yield from (line.split() for line in lines if holding in line)


def _listed_end(text: str) -> End:
    """The kernel prints an address as 32-bit words in the machine's own byte order."""
    host, _, port = text.partition(":")
    words = (int(host[start : start + 8], 16).to_bytes(4, sys.byteorder) for start in range(0, len(host), 8))
    return _end(b"".join(words), int(port, 16))


def _is_held_by_own_process(theirs: End, ours: End) -> bool:
    """Process by process, since macOS gives the whole list to root alone. A client is likely among the newest."""
    import psutil

    for pid in reversed(psutil.pids()):
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            for held in process.net_connections("tcp"):
                if held.raddr and (_end(*held.laddr), _end(*held.raddr)) == (theirs, ours):
                    return bool(process.username() == psutil.Process().username())
    return False
