"""The sentences and rows of the best hits, each with the chance that it is the one that answers."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from corpus.boilerplate import only_links
from corpus.chunking import PATH_SEPARATOR, Unit, units_of
from corpus.language import contacts, facts
from corpus.language.amounts import SUM
from corpus.language.audiences import is_for_others, written_for
from corpus.language.dates import MONTH
from corpus.language.periods import Period, periods_in
from corpus.language.words import terms
from corpus.markup import plain
from corpus.scope import audiences_of, periods_of
from corpus.search import Hit, standing
from corpus.search.needs import Met
from corpus.search.query import Query
from corpus.search.ranking import weighted

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text())
HITS = 4
TABLE_DEPTH = 5
SAME_PASSAGE = 0.7
BREADCRUMBS = re.compile(r"^\W*Home\b.{0,200} [»›>] ")
MENU = re.compile(r"^\W*+(?:[^|]{1,200}\)\W{0,3}\| ?){3}")
# A few bold words with no figure.
BOLD_LABEL = re.compile(r"\s*\*\*[^\d.!\[]{1,60}\*\*\s*")
LONGEST_QUESTION = 160
# A sentence is for those whom it opens with. Further on, it may mention anyone.
OPENING_CHARS = 24
MAY_HOLD_A_FIGURE = re.compile(r"[\d@]")
FIGURE = re.compile(
    rf"{SUM}|{contacts.PHONE_HINT}|{contacts.EMAIL.pattern}|\b{MONTH}\.? \d\d?|\b\d[\d.,]*+(?: ?%| \w+)", re.I
)


@dataclass(eq=False)
class Statement:
    hit: Hit
    unit: Unit
    text: str
    headings: list[str]
    """From the page's title inwards."""
    periods: tuple[Period, ...]
    opens_a_section: bool
    """A heading, or a question or bold label that stands for one."""
    met: Met
    """The concepts that it and its headings express."""
    signals: dict[str, float]
    chance: float = 0.0

    @property
    def heading(self) -> str:
        return self.headings[-1]


class _Above(NamedTuple):
    """What a run of statements takes from its headings."""

    terms: list[str]
    met: Met
    periods: tuple[Period, ...]
    audiences: frozenset[str]
    fit: float
    is_look_alike: bool


def statements(query: Query, hits: list[Hit]) -> list[list[Statement]]:
    """One list for each hit, in the page's order."""
    by_page = {hit.document_id: figures_in(hit.text) for hit in hits[::-1]}
    pages_with = Counter(chain.from_iterable(by_page.values()))
    by_hit = [list(_of_hit(query, hit, pages_with)) for hit in _distinct(hits)]
    weigh(by_hit)
    return by_hit


def _distinct(hits: list[Hit]) -> list[Hit]:
    """Sites repeat a page for each audience, and its copies must not crowd out another answer."""
    kept: list[Hit] = []
    for hit in hits:
        if len(kept) < HITS and not any(_is_a_copy(hit, other) for other in kept):
            kept.append(hit)
    return kept


def _is_a_copy(hit: Hit, other: Hit) -> bool:
    if hit.document_id == other.document_id:
        return False
    ours, theirs = (
        (each.key.rpartition("/")[2], each.section.split(PATH_SEPARATOR)[-1]) for each in (hit, other)
    )
    if ours == theirs:
        return True
    (said, words), (also, others) = _read(hit.matched), _read(other.matched)
    return len(words & others) > SAME_PASSAGE * len(words | others) and figures_in(said) <= figures_in(also)


@lru_cache(maxsize=32)
def _read(markdown: str) -> tuple[str, frozenset[str]]:
    return (text := plain(markdown)), frozenset(terms(text))


def weigh(by_hit: list[list[Statement]]) -> None:
    everything = list(chain.from_iterable(by_hit))
    masses = [math.exp(weighted(statement.signals, WEIGHTS["statement"])) for statement in everything]
    total = sum(masses)
    for statement, mass in zip(everything, masses, strict=True):
        statement.chance = mass / total


@lru_cache(maxsize=512)
def figures_in(text: str) -> frozenset[str]:
    lines = filter(MAY_HOLD_A_FIGURE.search, text.lower().split("\n"))
    return frozenset(re.sub(r"\.00\b|\W", "", figure) for line in lines for figure in FIGURE.findall(line))


def first_cell(row: str) -> str:
    return row.strip("|").partition("|")[0]


def _of_hit(query: Query, hit: Hit, pages_with: Counter[str]) -> Iterator[Statement]:
    units = _without_furniture(list(units_of(hit.markdown)))
    texts = [plain(unit.text).strip() for unit in units]
    words = [terms(text) for text in texts]
    # A word that most of the passage has, or its title, does not tell its sentences apart.
    topic = set(terms(f"{hit.site} {hit.title}"))
    having = Counter(chain.from_iterable(map(set, words)))
    telling = {
        term: query.shares[term] / having[term] ** 0.25 for term in (query.shares.keys() & having) - topic
    }
    own = [sum(telling[term] for term in telling.keys() & found) for found in words]
    phrases, answer_like = query.phrases, query.answer_like
    under = cache(partial(_under, query, hit))
    matched, since_heading, prompt, needs = plain(hit.matched), 0, "", query.needs

    for n, (unit, text) in enumerate(zip(units, texts, strict=True)):
        opens = unit.is_heading or _stands_for_a_heading(unit, text, units[n + 1 : n + 2])
        since_heading = 0 if opens else since_heading + 1
        headings = [*_headings(hit, unit), *([prompt] if prompt and not opens else [])]
        if opens:
            prompt = "" if unit.is_heading else text.strip("*+-: ")
        above, own_met = under(tuple(headings), unit.table_header), needs.met_in(words[n])
        periods, met = _periods(text, above.periods), above.met | own_met
        written = written_for(text if unit.is_row else text[:OPENING_CHARS]) or above.audiences
        has_another_label = unit.is_row and query.is_look_alike([frozenset(terms(first_cell(text)))])
        is_label = unit.is_heading or text.endswith("?") or only_links(unit.text)
        is_the_link = query.wants_a_link and "](" in unit.text
        signals = {
            "hit": hit.signals["share"],
            "in_matched_chunk": float(text[-60:] in matched),
            "own_words": own[n],
            "with_headings": (covered := query.coverage({*words[n], *above.terms, *topic})),
            "words_alone": (1 - needs.weight) * covered,
            "heading": above.fit,
            "phrase": min(len(phrases.intersection(pairwise(words[n]))), 2),
            "like_the_answer": query.focus.closeness
            * len(answer_like.intersection(words[n]))
            / (len(answer_like) + 1),
            "kind_of_fact": float(is_the_link) or facts.match(query.asks, facts.held(text)),
            "has_figure": float(bool(figures := figures_in(text))),
            "confirmed": math.log(max((pages_with[figure] for figure in figures), default=1) or 1),
            "age": standing.age(periods, query),
            "look_alike": float(above.is_look_alike or has_another_label),
            "clues": query.clues_in(words[n]),
            "for_others": float(is_for_others(written, query.audiences)),
            "needs": needs.share(met),
            "own_needs": needs.share(own_met),
            "other_subjects": float(bool(query.other_subjects.met_in(words[n]))),
            "is_label": float(is_label and not is_the_link),
            # A section leads with what matters. A table does not.
            "depth": math.log1p(min(since_heading, TABLE_DEPTH) if unit.is_row else since_heading),
        }
        yield Statement(hit, unit, text, headings, periods, opens, met, signals)


def _under(query: Query, hit: Hit, headings: tuple[str, ...], table_header: str) -> _Above:
    every = [*headings, table_header]
    speaker = query.needs.met_in(terms(f"{hit.scope.speaker} {hit.site}"))
    return _Above(
        terms=terms(" ".join(every[-3:])),
        met=speaker | query.needs.met_in(terms(" ".join(every))),
        periods=periods_of(every),
        audiences=audiences_of(hit.key, headings),
        fit=query.fit(standing.heading_terms(headings[-1])),
        is_look_alike=query.is_look_alike(map(standing.heading_terms, headings[1:])),
    )


def _stands_for_a_heading(unit: Unit, text: str, following: list[Unit]) -> bool:
    """Many lists of questions and answers are written without real headings."""
    if unit.is_row or "\n" not in unit.glue:
        return False
    is_label = BOLD_LABEL.fullmatch(unit.text) and all("\n" in after.glue for after in following)
    return bool(is_label) or (text.endswith("?") and len(text) <= LONGEST_QUESTION)


def _without_furniture(units: list[Unit]) -> list[Unit]:
    """Breadcrumbs, a menu on one line, and a title that the page repeats."""
    units = [u for u in units if not BREADCRUMBS.search(u.text) and (u.is_row or not MENU.search(u.text))]
    said = [plain(unit.text).strip("# ") for unit in units]
    return [unit for unit, text, after in zip(units, said, [*said[1:], None], strict=False) if text != after]


def _periods(text: str, above: tuple[Period, ...]) -> tuple[Period, ...]:
    """Its own term, or its heading's. A deadline often falls in the year before the one that it is for."""
    own = tuple(periods_in(text))
    names_a_term = any(not period.label.isdigit() for period in own)
    return own if names_a_term else own + above


def _headings(hit: Hit, unit: Unit) -> list[str]:
    """A passage starts in mid-page, so its own headings stand under those of its section."""
    outer = (hit.section if unit.path else hit.opening_section).split(PATH_SEPARATOR)
    if unit.path:
        outer = outer[: outer.index(unit.path[0])] if unit.path[0] in outer else outer[:-1]
    return list(filter(None, [hit.title, *outer, *unit.path]))
