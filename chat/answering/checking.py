"""Lets a model's sentence through only if what it cites says so."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from chat.checking import claims, facts
from chat.checking.labels import mislabelled
from chat.models import Fallback
from chat.providers import ProviderError
from chat.providers.messages import Citation, tokens_in
from corpus.markup import plain

from .evidence import Evidence, Exhibit
from .sentences import Sentence, Splitter
from .showing import LINK_TOKEN, ShownText
from .turn import Turn

BARE_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s<>()\[\]*]*[\w/]", re.IGNORECASE)
# The share of a sentence's words that its source must have: if the model cites it, and if a neighbour does.
CITED_SHARE, HELD_SHARE = 0.25, 0.6
# A small model may repeat itself, or cite nothing, until its context is full. That takes minutes.
MOST_REPEATS, MOST_UNCITED_TOKENS = 4, 300
UNCITED, NOT_SAID = "no citation", "not in the source"

Cited = dict[Exhibit, str]


class Claim(NamedTuple):
    sentence: Sentence
    seen: str
    """Its plain words."""
    above: str
    """The reply's own heading and table header over it."""
    is_header: bool


class CheckedText:
    """One message of the model's, as far as the student may see it."""

    def __init__(self, turn: Turn, evidence: Evidence) -> None:
        self.turn, self.evidence = turn, evidence
        self.splitter, self.shown = Splitter(), ShownText(turn, evidence)
        self.withheld: list[dict[str, Any]] = []
        self.has_a_gap = False
        """Something was withheld that the answer may have needed, and not just a closing remark."""
        self.is_well_founded = False
        self._waiting: list[Claim] = []
        self._last_cited: Cited = {}
        self._heading = self._header = ""
        self._written = ""
        self._repeats = Counter[tuple[str, str]]()

    def write(self, text: str, citations: Sequence[Citation]) -> None:
        for sentence in self.splitter.feed(text, citations):
            self._consider(sentence)
        self._written += text
        if not self.splitter.has_cited and tokens_in(self._written) > MOST_UNCITED_TOKENS:
            raise ProviderError(Fallback.UNCONFIRMED)

    def finish(self) -> None:
        for sentence in self.splitter.finish():
            self._consider(sentence)
        self._release({})

    def _consider(self, sentence: Sentence) -> None:
        seen = plain(LINK_TOKEN.sub("", plain(sentence.text)))
        self._count(seen)
        header = self._header if sentence.is_row else ""
        claim = Claim(sentence, seen, f"{self._heading}\n{header}".strip(), sentence.is_row and not header)
        self._header = (header or seen) if sentence.is_row else ""
        self._heading = seen if sentence.introduces else self._heading
        cited = {exhibit: each.text for each in sentence.citations if (exhibit := self.evidence.cited(each))}
        if not cited or claims.is_pleasantry(seen):
            self._waiting.append(claim)  # models often cite once, at the end of a paragraph or table
        elif doubts := self._doubts(claim, cited, CITED_SHARE):
            self._release({})  # a "Yes." must not outlive the sentence that it rested on
            self._withhold(claim, doubts)
        else:
            self._release(cited)
            self._show(claim, cited)
            self._last_cited = cited

    def _count(self, seen: str) -> None:
        self._repeats[self._heading, seen] += bool(seen.strip("|-: "))
        if self._repeats[self._heading, seen] > MOST_REPEATS:
            raise ProviderError(Fallback.BROKE_OFF, "the model repeated itself")

    def _release(self, following: Cited) -> None:
        """A sentence that cites nothing is judged by the citation after it, or else the one before it."""
        neighbours = [dict.fromkeys(cited, "") for cited in (following, self._last_cited) if cited] or [{}]
        for claim in self._waiting:
            is_frame = claim.is_header or claim.sentence.introduces
            least = 0 if claim.is_header else CITED_SHARE if is_frame else HELD_SHARE
            judged = [(self._doubts(claim, cited, least), cited) for cited in neighbours]
            doubts, cited = min(judged, key=lambda pair: bool(pair[0]))
            if doubts:
                is_a_remark = not following and doubts == [NOT_SAID] and not claim.sentence.is_item
                self._withhold(claim, doubts, leaves_a_gap=not is_a_remark)
            else:
                needs_no_mark = self._claims_nothing(claim) or (is_frame and not facts.figures_in(claim.seen))
                self._show(claim, {} if needs_no_mark else cited)
        self._waiting = []

    def _withhold(self, claim: Claim, doubts: list[str], leaves_a_gap: bool = True) -> None:
        self.withheld.append({"sentence": claim.sentence.text, "unsupported": doubts})
        self.has_a_gap |= leaves_a_gap
        self.shown.skip(claim.sentence)

    def _show(self, claim: Claim, cited: Cited) -> None:
        self.shown.show(claim.sentence, cited)
        if cited and not self.is_well_founded:
            # Search's doubt of a passage is put to rest when the passage plainly holds the sentence.
            self.is_well_founded = (
                not all(exhibit.doubtful for exhibit in cited)
                or bool(facts.figures_in(claim.seen))
                or claims.share_said(claim.seen, [exhibit.text for exhibit in cited]) >= HELD_SHARE
            )

    def _doubts(self, claim: Claim, cited: Cited, least_share: float) -> list[str]:
        turn, seen = self.turn, claim.seen
        if (invented := self._invented(seen)) or self._claims_nothing(claim):
            return invented
        if not cited:
            return [UNCITED]
        supports = [text for exhibit in cited for text in (exhibit.text, exhibit.fellows) if text]
        if missing := facts.unsupported(seen, supports, turn.today, self._said):
            return missing
        if swapped := mislabelled(seen, supports, claim.above, turn.understood.text):
            return [f"{figure} is given for something else" for figure in swapped]
        # Words cannot be compared across languages, so there the model's own citation is believed.
        is_believed = least_share <= CITED_SHARE and not claims.is_english(seen)
        if is_believed or set(facts.figures_in(seen)) - set(facts.unsupported(seen, supports, turn.today)):
            return []
        return [] if claims.share_said(seen, [*supports, turn.understood.text]) >= least_share else [NOT_SAID]

    def _claims_nothing(self, claim: Claim) -> bool:
        """It may name any term or course, but no figure that the student did not."""
        seen = claim.seen
        if not (claims.asks_back(seen) or claims.admits_not_finding(seen) or claims.is_pleasantry(seen)):
            return False
        return not any(
            facts.unsupported(each, self._said, self.turn.today) for each in facts.figures_in(seen)
        )

    def _invented(self, seen: str) -> list[str]:
        return [url for url in BARE_ADDRESS.findall(seen) if not self.evidence.mentions(url)]

    @property
    def _said(self) -> list[str]:
        return [*self.turn.earlier_questions, self.turn.question]
