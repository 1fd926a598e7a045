"""Checks an approved answer against its sources whenever their text changes."""

from datetime import date

from rapidfuzz import fuzz, process

from campus.models import Profile
from chat.checking.facts import unsupported
from chat.models import CuratedAnswer
from chat.models.editorial import hashes_of
from corpus.language.words import folded, terms
from corpus.markup import plain, split_sentences
from corpus.models import Document

# The share of a sentence's words that its source holds, and how like its old self a line must stay.
SOURCE_FROM, SUCCESSOR_FROM = 0.8, 70
# Today's date vouches for itself in the fact check, which must not depend on the day here.
NO_DAY = date(1900, 1, 1)

Lines = dict[str, list[str]]
"""By address."""


def review(curated: CuratedAnswer) -> dict[str, Document | None]:
    """Brings `problem` and `quotes` up to date, and gives the source pages."""
    pages = curated.source_pages()
    if (hashes := hashes_of(pages)) == curated.checked_hashes:
        return pages
    now = {url: _sentences(page.text) if page else [] for url, page in pages.items()}
    if curated.rests_on is None and hashes == curated.source_hashes:
        curated.rests_on = _support(curated.answer, now)
    if curated.rests_on is None:  # its sources changed before anyone noted what it rested on
        curated.quotes = _support(curated.answer, now)
        lost = unsupported(plain(curated.answer), _all(now), NO_DAY)
    else:
        curated.quotes = {url: _successors(old, now[url]) for url, old in curated.rests_on.items()}
        lost = _lost(curated.answer, curated.rests_on, curated.quotes, now)
    gone = [url for url, page in pages.items() if not page and curated.source_hashes.get(url)]
    if gone and not any(pages.values()):
        curated.problem = "Its source page is hidden or gone."
    else:
        curated.problem = f"Its sources no longer say: {'; '.join(lost)}" if lost else ""
    curated.checked_hashes = hashes
    # An editor who has saved it meanwhile has the last word.
    CuratedAnswer.objects.filter(pk=curated.pk, reviewed_at=curated.reviewed_at).update(
        rests_on=curated.rests_on, quotes=curated.quotes, problem=curated.problem, checked_hashes=hashes
    )
    return pages


def held() -> list[CuratedAnswer]:
    """Reviews every answer that is in use, and gives those that may not be given."""
    in_use = CuratedAnswer.objects.filter(off=False).exclude(expires_on__lt=Profile.current().now().date())
    for curated in in_use.exclude(source_urls=""):
        review(curated)
    return list(in_use.exclude(problem=""))


def _sentences(markdown: str) -> list[str]:
    lines = (line.strip() for line in plain(markdown).splitlines())
    return [sentence for line in lines for sentence in split_sentences(line) if terms(sentence)]


def _all(lines: Lines) -> list[str]:
    return ["\n".join(each) for each in lines.values()]


def _support(answer: str, pages: Lines) -> Lines:
    """For each sentence of the answer, the line that says the same, and lines that give its other facts."""
    stems = {(url, line): set(terms(line)) for url, lines in pages.items() for line in lines}
    chosen: set[tuple[str, str]] = set()
    for sentence in _sentences(answer):
        said = set(terms(sentence))
        ranked = sorted(stems, key=lambda place: (-len(said & stems[place]), len(stems[place])))
        if ranked and len(said & stems[ranked[0]]) >= SOURCE_FROM * len(said):
            chosen.add(ranked[0])
        wanted = set(unsupported(sentence, [], NO_DAY)) - set(unsupported(sentence, _all(pages), NO_DAY))
        for place in ranked:
            if not wanted:
                break
            if (left := wanted.intersection(unsupported(sentence, [place[1]], NO_DAY))) != wanted:
                chosen.add(place)
                wanted = left
    return {
        url: [line for line in dict.fromkeys(lines) if (url, line) in chosen] for url, lines in pages.items()
    }


def _successors(old: list[str], lines: list[str]) -> list[str]:
    """What each line has become, if it is still there in some form."""
    best = (process.extractOne(line, lines, scorer=fuzz.ratio, score_cutoff=SUCCESSOR_FROM) for line in old)
    return [found[0] if found else "" for found in best]


def _lost(answer: str, old: Lines, new: Lines, pages: Lines) -> list[str]:
    """A fact must stay in its line, since the old price may stand elsewhere as the price of another thing.

    A line with no figure in it must stay as it is: one word can turn it round.
    """
    lost, answer = [], plain(answer)
    facts = set(unsupported(answer, [], NO_DAY))
    for url, lines in old.items():
        for before, after in zip(lines, new[url], strict=True):
            given = facts.difference(unsupported(answer, [before], NO_DAY))
            if given:
                missing = unsupported(answer, [after] if after else _all(pages), NO_DAY)
                lost += [fact for fact in missing if fact in given]
            elif folded(before) != folded(after):
                lost.append(f"“{before}”")
    return list(dict.fromkeys(lost))
