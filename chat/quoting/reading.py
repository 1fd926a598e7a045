"""Has an extractive reader look for the answer around the likeliest statements."""

from contextlib import suppress

from corpus import localmodels
from corpus.localmodels import ModelUnavailableError

from .statements import Statement, weigh

# The reader takes four times as long over a word as the reranker, so it reads little.
FEWEST_WINDOWS, MOST_WINDOWS = 1, 3
LIKELY_HIT = 0.12
WINDOW_CHARS = 460
TITLE_CHARS = 100
TOKENS = 150
LOWEST_LOGIT = -16.0


def read(question: str, by_hit: list[list[Statement]]) -> bool:
    """Weigh the statements again with what the reader finds. False if it is unavailable."""
    windows = [_window(of_hit) for of_hit in _likeliest(by_hit)]
    try:
        logits = localmodels.answer_logits(question, list(map(_as_prose, windows)), TOKENS)
    except ModelUnavailableError:
        return False
    for window, (_, *of_window) in zip(windows, logits, strict=True):
        for statement, logit in zip(window, of_window, strict=True):
            statement.signals["span"] = max(logit - LOWEST_LOGIT, 0)
    weigh(by_hit)
    return True


def warm() -> None:
    """Load the reader before the first student asks."""
    with suppress(ModelUnavailableError):
        localmodels.load(localmodels.READER)


def _likeliest(by_hit: list[list[Statement]]) -> list[list[Statement]]:
    def chance(of_hit: list[Statement]) -> float:
        return sum(statement.chance for statement in of_hit)

    ranked = sorted(filter(None, by_hit), key=chance, reverse=True)[:MOST_WINDOWS]
    return [of_hit for n, of_hit in enumerate(ranked) if n < FEWEST_WINDOWS or chance(of_hit) >= LIKELY_HIT]


def _window(of_hit: list[Statement]) -> list[Statement]:
    """Grown from the likeliest statement towards its likelier neighbour."""
    first = last = max(range(len(of_hit)), key=lambda n: of_hit[n].chance)
    room = WINDOW_CHARS - len(of_hit[first].text)
    while fitting := [
        n for n in (last + 1, first - 1) if 0 <= n < len(of_hit) and len(of_hit[n].text) <= room
    ]:
        added = max(fitting, key=lambda n: of_hit[n].chance)
        first, last, room = min(first, added), max(last, added), room - len(of_hit[added].text)
    return of_hit[first : last + 1]


def _as_prose(window: list[Statement]) -> list[str]:
    """Where the window stands, then its statements as sentences, which is what the reader was trained on."""
    hit = window[0].hit
    title = ", ".join(dict.fromkeys(filter(None, [hit.site, hit.title, window[0].heading])))
    lines = (" ".join(statement.text.strip("#*|- ").split()) for statement in window)
    return [
        f"{title[-TITLE_CHARS:]}:",
        *(line if line.endswith((*".?!:",)) else f"{line}." for line in lines),
    ]
