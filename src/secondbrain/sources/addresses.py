"""Keeps an address from someone else's hands away from this machine and its network."""

import ipaddress
import socket

from secondbrain.errors import ServiceError

# IPv6 ranges whose last four bytes are an IPv4 address: NAT64, and the old compatible and translated forms.
_WRAPPERS = [ipaddress.IPv6Network(network) for network in ("64:ff9b::/96", "::/96", "::ffff:0:0:0/96")]
# Not public, though some versions of Python say so. The first is Azure's host agent.
_ALSO_PRIVATE = [ipaddress.ip_network(network) for network in ("168.63.129.16/32", "192.0.0.0/24", "64:ff9b:1::/48")]


class PrivateAddressError(ServiceError):
    """The guard has refused it."""


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in network for network in _WRAPPERS):
            address = ipaddress.IPv4Address(address.packed[-4:])
        elif address.is_site_local:
            return False
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not address.is_multicast and not any(address in net for net in _ALSO_PRIVATE)


def public_addresses(host: str) -> list[str]:
    """What `host` resolves to. Connect to these, since a second look-up may give others."""
    try:
        found = [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        raise ServiceError(f"Cannot find the host {host}.") from None
    if not all(map(is_public, found)):
        raise PrivateAddressError(
            f"{host} is a private address. One is read only when you type it on the command line."
        )
    return list(dict.fromkeys(found))
