"""Which IP addresses, and which URLs by their spelling, belong to the public internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ada_url

PRIVATE_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Releases of Python disagree about most of these. The last IPv4 one is Azure's host agent.
NEVER_PUBLIC = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20")
]


def is_public(text: str) -> bool:
    """Returns whether an IP address is public.

    An IPv6 address that stands for an IPv4 one is judged as that one. Tunnels (6to4, Teredo) are refused.
    """
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address not in GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in NEVER_PUBLIC)


def looks_private(url: str) -> bool:
    """Returns whether a valid URL is private by its spelling alone. A fetch must still check what a name leads to."""
    parsed = ada_url.URL(url)
    if parsed.host_type != ada_url.HostType.DEFAULT:
        return not is_public(parsed.hostname.strip("[]"))
    name = parsed.hostname.rstrip(".")
    return "." not in name or name.endswith(PRIVATE_SUFFIXES)
