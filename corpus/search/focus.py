from collections.abc import Mapping
from dataclasses import dataclass, field

from corpus.language.facts import Fact

NO_FACT = Fact(0)


@dataclass(frozen=True)
class Focus:
    """What is known of a query beside its words."""

    said: str = ""
    """The last message alone, if the query has words of earlier ones."""
    audiences: frozenset[str] = frozenset()
    owners: Mapping[str, float] = field(default_factory=dict)
    """The chance that each kind of office owns the subject."""
    closeness: float = 0.0
    """From 0 to 1: how surely the query means the standard question that the rest describes."""
    wording: str = ""
    names: tuple[str, ...] = ()
    """The official terms for the subject, and the usual titles of its page."""
    answer_like: str = ""
    needs: tuple[str, ...] = ()
    clues: tuple[str, ...] = ()
    """Words that the answer tends to hold, and passages around it do not."""
    usual: frozenset[str] = frozenset()
    """The terms that a heading may have and still not be about a special case."""
    not_about: tuple[str, ...] = ()
    fact: Fact = NO_FACT

    @property
    def question_and_answer(self) -> str:
        return f"{self.wording} {self.answer_like}"
