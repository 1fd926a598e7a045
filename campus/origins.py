"""The sites that may show the chat widget."""

import re

_ORIGIN = re.compile(r"(https?)://((?:\*\.(?=[^.]+\.))?[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::([0-9]{1,5}))?/?")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def entries(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def origin_of(entry: str) -> str | None:
    """The entry as a browser spells an origin, or None if it is not one."""
    match = _ORIGIN.fullmatch(entry.lower())
    if not match:
        return None
    scheme, host, port = match[1], match[2], int(match[3] or _DEFAULT_PORTS[match[1]])
    if not 0 < port < 2**16:
        return None
    return f"{scheme}://{host}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")


def allowed_origins(text: str) -> list[str]:
    """Only well-formed origins, so that the result is safe in a header."""
    return list(dict.fromkeys(filter(None, map(origin_of, entries(text)))))
