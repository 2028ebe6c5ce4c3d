"""Where the board listens, and the addresses that lead to it."""

import errno
import ipaddress
import socket
from urllib.parse import urlencode

import ifaddr

from solver.errors import Red7Error, quote

LOOPBACK = "127.0.0.1"
_NOT_HERE = "give one of this computer's addresses, or 0.0.0.0 for all of them"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Red7Error(
                f"port {port} is in use, perhaps by a board that is still running: stop that, "
                "or choose another with --port"
            ) from None
        if code == errno.EACCES:
            raise Red7Error(f"port {port} is not open to this user: choose one above 1023") from None
        raise Red7Error(f"cannot listen on {quote(host)}: {_NOT_HERE}") from None
    # Connections inherit this. Without it, each reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def reachable_hosts(bound: str) -> list[str]:
    """For a wildcard, this computer's addresses of that family, with a home network's first."""
    wildcard = ipaddress.ip_address(bound)
    if not wildcard.is_unspecified:
        return [bound]
    texts = [
        each.ip if isinstance(each.ip, str) else each.ip[0]
        for card in ifaddr.get_adapters()
        for each in card.ips
    ]
    found = [
        str(address)
        for address in map(ipaddress.ip_address, texts)
        if address.version == wildcard.version and not (address.is_loopback or address.is_link_local)
    ]
    return sorted(found, key=lambda text: not text.startswith("192.168.")) or ["localhost"]


def page_address(host: str, port: int, token: str | None, position: str | None) -> str:
    query = "" if token is None else f"?token={token}"
    screen = "" if position is None else f"#/analyse?{urlencode({'position': position})}"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}{screen}"
