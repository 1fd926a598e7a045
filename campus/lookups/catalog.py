"""The courses, indexed for recognising a course however it is named."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import Literal

from campus.models import Course, Source
from corpus.language.courses import normalise_code
from corpus.language.words import terms

from .indexes import Index
from .matching import stems, words

Level = Literal["lower", "upper", "graduate"]
INTRODUCTORY = stems("intro introduction introductory")
MOST_NAMESAKES = 3
MOST_STEPS = 8


def subject_of(code: str) -> str:
    return code.rpartition(" ")[0]


def number_of(code: str) -> int:
    digits = re.search(r"\d+", code.rpartition(" ")[2])
    return int(digits[0]) if digits else 0


def in_order(code: str) -> tuple[str, int, str]:
    return subject_of(code), number_of(code), code


def with_numerals(title: str) -> str:
    """Students type "calculus 2" for Calculus II."""
    return re.sub(r"(?<=[a-z]{4} )[1-4]$", lambda digit: ["I", "II", "III", "IV"][int(digit[0]) - 1], title)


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
        self.title_words = Counter(word for title in self.titles.values() for word in words(title))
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
        name = with_numerals(name)
        wanted = stems(name) - INTRODUCTORY
        codes = [code for code in self.holding(name) if subject in ("", subject_of(code))]
        exact = [code for code in codes if self.stems[code] == wanted]
        most_of = [code for code in codes if len(wanted) > 1 and len(self.stems[code]) <= 2 * len(wanted)]
        best = exact or most_of
        if name.endswith(" I"):  # stemming drops it
            best = [code for code in best if self.titles[code].endswith(" I")]
        return best if len(best) <= MOST_NAMESAKES else []

    def find(self, *names: str) -> list[Course]:
        codes = dict.fromkeys(code for name in names for code in self.named(name))
        return [self.courses[code] for code in codes]

    def steps_back(self, course: Course) -> list[list[Course]]:
        """The course, then the courses that it names, then those that they name. Each appears once."""
        steps, seen = [[course]], {course.code}
        for _ in range(MOST_STEPS):
            named = dict.fromkeys(code for each in steps[-1] for code in each.requires if code not in seen)
            if not (step := [self.courses[code] for code in named if code in self.courses]):
                break
            steps.append(step)
            seen.update(named)
        return steps

    def subject_called(self, word: str) -> str:
        """The subject whose code this is, or is short for: `PSYC` for "psych", `MUSC` for "music"."""
        word = word.upper()
        skeleton = word[:2] + re.sub("(?<=.)[AEIOU]", "", word[2:])
        shortened = (s for s in self.subjects if len(s) > 2 and (word.startswith(s) or skeleton == s))
        return word if word in self.subjects else max(shortened, key=len, default="")

    def label(self, code: str) -> str:
        return f"{code} ({title})" if (title := self.titles.get(code)) else code
