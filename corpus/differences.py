"""What changed between two texts."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

# Comparing takes time that grows with the square of these.
MAX_LINES = 3000
MAX_WORDS = 1500
LINES_SHOWN = 400
ALIKE = 0.4  # lines that share fewer of their words are easier to read whole
FEW_CHARS = 100


def loses_most(old: str, new: str) -> bool:
    return len(new) < min(len(old) / 2, len(old) - FEW_CHARS)


def as_html(old: str, new: str) -> SafeString:
    """The changed lines with their neighbours. Removed words are in <del>, and new ones in <ins>."""
    lines = list(_lines(_filled_lines(old), _filled_lines(new)))
    if len(lines) > LINES_SHOWN:
        lines[LINES_SHOWN:] = [f"… and {len(lines) - LINES_SHOWN:,} more lines."]
    shown = format_html_join("", "<p>{}</p>", zip(lines or ["The text is the same."]))
    return format_html('<div class="difference" tabindex="0">{}</div>', shown)


def _filled_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _lines(old: list[str], new: list[str]) -> Iterator[str]:
    start = _same_lines(old, new)
    old, new = old[start:], new[start:]
    end = _same_lines(old[::-1], new[::-1])
    old, new = old[: len(old) - end], new[: len(new) - end]
    matcher = SequenceMatcher(None, old[:MAX_LINES], new[:MAX_LINES])
    for number, group in enumerate(matcher.get_grouped_opcodes(1)):
        if number:
            yield "…"
        for kind, a, b, c, d in group:
            if kind == "equal":
                yield from old[a:b]
            elif b - a == d - c:
                yield from map(_words, old[a:b], new[c:d])
            else:
                yield from (_marked("del", line) for line in old[a:b])
                yield from (_marked("ins", line) for line in new[c:d])
    if max(len(old), len(new)) > MAX_LINES:
        yield f"… Only {MAX_LINES:,} lines were compared."


def _same_lines(old: list[str], new: list[str]) -> int:
    """How many opening lines can be passed over, keeping one as the neighbour of the first change."""
    differing = (number for number, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return max(next(differing, min(len(old), len(new))) - 1, 0)


def _words(old_line: str, new_line: str) -> SafeString:
    old, new = old_line.split(" "), new_line.split(" ")
    matcher = SequenceMatcher(None, old[:MAX_WORDS], new[:MAX_WORDS])
    if max(len(old), len(new)) > MAX_WORDS or matcher.ratio() < ALIKE:
        return _marked("del", old_line) + _marked("ins", new_line)
    parts = []
    for kind, a, b, c, d in matcher.get_opcodes():
        before, after = " ".join(old[a:b]), " ".join(new[c:d])
        parts.append(before if kind == "equal" else _marked("del", before) + _marked("ins", after))
    return format_html_join(" ", "{}", zip(parts))


def _marked(tag: str, text: str) -> SafeString:
    return format_html("<{0}>{1}</{0}>", tag, text) if text else SafeString()
