"""The courses, indexed for recognising a course however it is named."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import Literal

from campus.codes import normalise_code
from campus.models import Course, Source
from corpus.search.terms import terms

from .indexes import Index
from .matching import stems

Level = Literal["lower", "upper", "graduate"]
INTRODUCTORY = stems("intro introduction introductory")
MOST_NAMESAKES = 3


def subject_of(code: str) -> str:
    return code.rpartition(" ")[0]


def number_of(code: str) -> int:
    digits = re.search(r"\d+", code.rpartition(" ")[2])
    return int(digits[0]) if digits else 0


def in_order(code: str) -> tuple[str, int, str]:
    return subject_of(code), number_of(code), code


class Catalog(Index):
    model = Course

    def __init__(self) -> None:
        self.courses = {course.code: course for course in Course.objects.live().order_by("code").merged()}
        self.titles = {code: course.title for code, course in self.courses.items()}
        self.unlocks: dict[str, list[Course]] = {}
        for course in self.courses.values():
            for code in course.requires:
                self.unlocks.setdefault(code, []).append(course)
        self.subjects = {subject_of(code) for code in self.titles}
        self.stems: dict[str, frozenset[str]] = {}
        self.pairs: set[tuple[str, str]] = set()
        self.with_stem: dict[str, set[str]] = defaultdict(set)
        for code, title in self.titles.items():
            sequence = terms(title)
            self.stems[code] = frozenset(sequence) - INTRODUCTORY
            self.pairs.update(pairwise(sequence))
            for stem in sequence:
                self.with_stem[stem].add(code)
        self.has_pages = any(course.source.kind != Source.Kind.PAGE for course in self.courses.values())
        numbers = [number_of(code) for code in self.titles]
        self._counts_from_one = sum(number < 100 for number in numbers) > len(numbers) / 10

    def level(self, code: str) -> Level:
        """By the usual numberings: 1, 100, 200 where a catalog counts from one, or else 100, 300, 500."""
        number = number_of(code)
        if self._counts_from_one:
            return "lower" if number < 100 else "upper" if number < 200 else "graduate"
        leading = int(f"{number:03}"[-3 if number > 9999 else 0])
        return "lower" if leading < 3 else "upper" if leading < 5 else "graduate"

    def holding(self, topic: str) -> list[str]:
        """The courses whose titles hold every word, the shortest titles first."""
        wanted = stems(topic) - INTRODUCTORY
        codes = set.intersection(*(self.with_stem.get(stem, set()) for stem in wanted)) if wanted else ()
        return sorted(codes, key=lambda code: (len(self.stems[code]), number_of(code), code))

    def named(self, name: str, subject: str = "") -> list[str]:
        """The course with this code, or the few with this title."""
        if normalise_code(name) in self.titles:
            return [normalise_code(name)]
        wanted = stems(name) - INTRODUCTORY
        codes = [code for code in self.holding(name) if subject in ("", subject_of(code))]
        exact = [code for code in codes if self.stems[code] == wanted]
        most_of = [code for code in codes if len(wanted) > 1 and len(self.stems[code]) <= 2 * len(wanted)]
        best = exact or most_of
        return best if len(best) <= MOST_NAMESAKES else []

    def find(self, *names: str) -> list[Course]:
        codes = dict.fromkeys(code for name in names for code in self.named(name))
        return [self.courses[code] for code in codes]

    def label(self, code: str) -> str:
        return f"{code} ({title})" if (title := self.titles.get(code)) else code
