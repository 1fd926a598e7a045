"""The category cards, less the questions that have been tried and got no good answer."""

from datetime import date
from typing import NamedTuple

from campus.models import Office
from chat.models import Category, Draft
from chat.standards.standard import standards
from corpus.keeping import kept

from .changes import CARD
from .entries import answerable, times_asked

OF_AN_OFFICE = 4


class Card(NamedTuple):
    name: str
    icon: str
    questions: list[str]


def unanswered() -> set[str]:
    tried = Draft.objects.filter(key__startswith=CARD).exclude(state__in=["", *Draft.GOOD])
    return {key.removeprefix(CARD) for key in tried.values_list("key", flat=True)}


def card_of(office: Office, today: date) -> list[Card]:
    """The office's most asked questions among those with a good answer, to lead its widget."""
    good, asked = answerable(today), times_asked()
    own = [
        one for one in standards().values() if office.kind and one.office == office.kind and one.id in good
    ]
    own.sort(key=lambda one: -asked[one.id])
    return [Card(office.name, "chat", [one.asks for one in own[:OF_AN_OFFICE]])] if own else []


@kept("chat_category", "chat_draft")
def cards() -> list[Card]:
    left_out = unanswered()
    every = (
        Card(category.name, category.icon, [asked for asked in category.questions if asked not in left_out])
        for category in Category.objects.all()
    )
    return [card for card in every if card.questions]
