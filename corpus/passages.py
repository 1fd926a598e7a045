"""A chunk as the models and the keyword index read it: where it stands, then what it says."""

import re
from functools import lru_cache

from .addresses import page_key
from .chunking import PATH_SEPARATOR
from .markup import plain

FOLDERS = 2


@lru_cache(maxsize=1000)
def folder_words(url: str) -> str:
    """The first folders of an address, which name the office when the page does not."""
    folders = page_key(url).split("?")[0].split("/")[1:] if url else []
    return re.sub(r"[-_]+", " ", " ".join([folder for folder in folders if "." not in folder][:FOLDERS]))


def passage_text(url: str, site: str, title: str, section: str, markdown: str) -> str:
    names = dict.fromkeys([site or folder_words(url), title, *section.split(PATH_SEPARATOR)])
    lines = (line.lstrip("#").strip() for line in plain(markdown).split("\n"))
    body = "\n".join(line for line in lines if line.strip("|-: ") and line not in names)
    return " | ".join(filter(None, names)) + "\n" + body
