"""What the admin's home page asks an editor to look at. Each app lists its own in `attention.needed`."""

from typing import NamedTuple


class Attention(NamedTuple):
    headline: str
    detail: str = ""
    url: str = ""
    action: str = "Review"
