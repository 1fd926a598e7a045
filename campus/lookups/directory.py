"""People's names and posts, for recognising someone however they are named."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

from campus.models import Person
from campus.models.people import NOT_NAMES

from .indexes import Index
from .matching import is_covered, respellings, spelt_out, stems, words

_UNIT = stems("department dept college school office program")


class Directory(Index):
    model = Person

    def __init__(self) -> None:
        self.people = Person.objects.live().order_by("name").merged()
        self.by_word: dict[str, list[Person]] = defaultdict(list)
        self.family_names: set[str] = set()
        for person in self.people:
            self.family_names.add(person.name_words[-1])
            for word in {word for row in person.rows for word in words(row.name)} - NOT_NAMES:
                self.by_word[word].append(person)

    def named(self, name: str, department: str = "") -> list[Person]:
        """Everyone with all these names, forgiving slips. A department narrows them where it fits any."""
        asked = [word for word in words(name) if word not in NOT_NAMES and len(word) > 1][:6]
        each = [
            {person.pk: person for known in respellings(word, self.by_word) for person in self.by_word[known]}
            for word in asked
        ]
        people = (
            [person for pk, person in each[0].items() if all(pk in other for other in each)] if each else []
        )
        if len(asked) == 1:
            family = respellings(asked[0], self.family_names)
            people = [person for person in people if person.name_words[-1] in family] or people
        fit = {
            person.pk: sum(is_covered(stem, about(person)) for stem in stems(department)) for person in people
        }
        return [person for person in people if fit[person.pk] == max(fit.values())]

    def holding(self, post: str, department: str) -> list[Person]:
        """Those whom a page of that very department gives this post, each with the title that says so."""
        wanted, holders = stems(post), []
        for person in self.people if wanted else []:
            if row := next((row for row in person.rows if _holds(row, wanted, department)), None):
                holders.append(Person.merge([row, *(other for other in person.rows if other is not row)]))
        return holders


def about(person: Person) -> frozenset[str]:
    return stems(*(f"{row.title} {row.department} {urlsplit(row.link).path}" for row in person.rows))


def _holds(row: Person, post: frozenset[str], department: str) -> bool:
    if not all(stem[:-1] in row.title.lower() for stem in post):  # spares stemming every title
        return False
    unit = " ".join(word for word in words(row.department.partition(", College")[0]) if stems(word) - _UNIT)
    asked = stems(spelt_out(department, unit)) - _UNIT
    if not asked or not all(is_covered(stem, stems(unit)) for stem in asked):
        return False
    titles = map(stems, re.split(r"[,;/|&(]| and | - ", row.title))
    return any(post <= title and not title - post - _UNIT - stems(unit, "interim acting") for title in titles)
