"""The category cards, less the questions that have been tried and got no good answer."""

from typing import NamedTuple

from chat.models import Category, Draft

from .changes import CARD


class Card(NamedTuple):
    name: str
    icon: str
    questions: list[str]


def unanswered() -> set[str]:
    tried = Draft.objects.filter(key__startswith=CARD).exclude(state__in=["", *Draft.GOOD])
    return {key.removeprefix(CARD) for key in tried.values_list("key", flat=True)}


def cards() -> list[Card]:
    left_out = unanswered()
    every = (
        Card(category.name, category.icon, [asked for asked in category.questions if asked not in left_out])
        for category in Category.objects.all()
    )
    return [card for card in every if card.questions]
