"""E-mail addresses that Cloudflare has masked, which its script shows to a visitor."""

import re

MASKED_LINK = re.compile(r"/cdn-cgi/l/email-protection#((?:[0-9a-fA-F]{2}){2,300})")


def unmasked(code: str) -> str:
    """The first byte is the key to the others."""
    try:
        key, *masked = bytes.fromhex(code)
    except ValueError:
        return ""
    return "".join(filter(str.isprintable, bytes(byte ^ key for byte in masked).decode(errors="replace")))
