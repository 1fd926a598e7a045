"""The few Markdown shapes that cleaning, chunking and quoting have to recognise."""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import urljoin

_TARGET = r"\(\s*+<?((?:[^\s()<>]++|\([^\s()]*+\))*+)>?(?:\s++\"[^\"\n]{0,500}+\")?\s*+\)"
_LABEL = r"\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]"
IMAGE = re.compile(rf"!{_LABEL}(?:\(data:[^()]*+\)|{_TARGET})")
LINK = re.compile(_LABEL + _TARGET)
CITATION = re.compile(r"\[(\d{1,3})\](?!\()")
HEADING = re.compile(r"(#{1,6})(?:[ \t]+(.*))?$")
TABLE_RULE = re.compile(r"\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *$")
PAGE_BREAK = re.compile(r"<!-- page (\d{1,6}) -->$")

_BAR = re.compile(r"(?<!\\)\|")
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_AUTOLINK = re.compile(r"<(?:mailto:)?(https?://[^\s<>]++|[^\s<>@]++@[^\s<>]++)>")
_EMPHASIS = re.compile(r"\*(?<!\\\*)(?:\*++|(?<![^\s(]\*)(?=[^\s*])|(?<=[^\s*]\*)(?!\w))")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_ODD_CHARACTER = re.compile("[\0-\x08\x0e-\x1f\xa0\xad\u2000-\u200b\u202f\u2060\u3000\ufeff\ud800-\udfff]")
_SENTENCE_END = re.compile(r"[.!?][\"”’)*]{0,3}( ++)(?=[\"“¿(*\[]{0,3}[A-Z])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|Dr|Mr|Mrs|Ms|Prof|St|Bldg|Rm|Dept|Ave|Blvd|vs|e\.g|i\.e|Ph\.D|Ed\.D)|^\W{0,4}\d{1,2})\.$"
)
_joined = lru_cache(maxsize=20_000)(urljoin)  # a site's menus hold the same links on every page


def escape(text: str) -> str:
    """Plain text as one line of Markdown."""
    return re.sub(r"([\\`*_\[\]<|])", r"\\\1", " ".join(text.split()))


def tidy(text: str) -> str:
    """One kind of line ending and of space, and nothing that PostgreSQL refuses."""
    text = _ODD_CHARACTER.sub(lambda odd: " " if odd[0].isspace() and odd[0] > " " else "", text)
    text = unicodedata.normalize("NFC", text)
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def plain(markdown: str) -> str:
    """The words a reader sees. Heading marks, bullets and table bars stay, since they carry structure."""
    if "](" in markdown:
        markdown = LINK.sub(r"\1", IMAGE.sub("", markdown))
    if "*" in markdown:
        markdown = _EMPHASIS.sub("", markdown.replace("****", " "))
    if "<" in markdown:
        markdown = _AUTOLINK.sub(r"\1", markdown)
    return _ESCAPE.sub(r"\1", markdown) if "\\" in markdown else markdown


def raised(mark: str) -> str:
    """Text that is set above the line. A footnote mark must not become another digit of a fee."""
    bare = mark.strip().strip("[]()")
    if re.fullmatch(r"\d[\d, ]*", bare):
        return bare.translate(_SUPERSCRIPT) + " " * mark.endswith(" ")
    is_ending = bare.lower() in ("st", "nd", "rd", "th", "o", "er", "tm", "sm")
    return mark if is_ending or not any(map(str.isalnum, bare)) else f" ({bare}) "


def cells_of(line: str) -> list[str]:
    """The cells of a table's row, or none for any other line."""
    return _BAR.split(line)[1:-1] if line.startswith("|") and line.endswith("|") else []


def with_absolute_links(markdown: str, base: str) -> str:
    """Drop images, and make each link work away from its page. A link that cannot becomes its text."""

    root = _joined(base, "/")

    def rewrite(link: re.Match[str]) -> str:
        label, target = " ".join(word for word in link[1].split() if word.strip("#") or word == "#"), link[2]
        if not label.strip("* "):
            return ""
        if target.lower().startswith("mailto:") and "@" not in label and "@" in target:
            return f"{label} ({target[7:].split('?')[0]})"
        try:
            target = "" if target[:1] in ("#", "") else _joined(root if target[0] == "/" else base, target)
        except ValueError:
            return label
        return f"[{label}]({target})" if target.startswith(("http://", "https://")) else label

    return LINK.sub(rewrite, IMAGE.sub("", markdown))


def split_sentences(line: str) -> list[str]:
    """Split a line of Markdown after each sentence, never inside a link."""
    masked = LINK.sub(lambda link: link[0].replace(" ", "_"), line) if "](" in line else line
    sentences, start = [], 0
    for end in _SENTENCE_END.finditer(masked):
        if not _ABBREVIATION.search(masked[max(start, end.start() - 12) : end.start() + 1]):
            sentences.append(line[start : end.start(1)])
            start = end.end()
    return [*sentences, line[start:]]


def split_words(line: str) -> list[str]:
    """Split at spaces, keeping each link whole."""
    masked = LINK.sub(lambda link: link[0].replace(" ", "\0"), line)
    return [word.replace("\0", " ") for word in masked.split()]
