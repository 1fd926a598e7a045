"""How often the fact check withholds an altered answer, and how often a true one that is only respelt.

    python -m benchmarks.checked_facts FOLDER_OF_MARKDOWN [--seed N] [--answers 200] [--show]

A scripted model answers with one line of a real passage. It finds and rewrites facts with its own patterns
and shares no code with the checker. An alteration that lands on another value of the passage is kept.
"""

import argparse
import calendar
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from chat.checking.facts import unsupported

TODAY = date(2026, 4, 15)
PASSAGE_CHARACTERS = 1500
MONTHS = list(calendar.month_name)[1:]
MESES = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
Rewrite = Callable[[re.Match[str], random.Random, bool], str]


def other_digit(number: str, chance: random.Random) -> str:
    at = chance.choice([index for index, character in enumerate(number) if character.isdigit()])
    digits = "123456789" if at == 0 else "0123456789"
    return number[:at] + chance.choice(digits.replace(number[at], "")) + number[at + 1 :]


def other(value: int, highest: int, chance: random.Random) -> int:
    return chance.choice([each for each in range(1, highest + 1) if each != value])


def a_date(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    month = [name[:3] for name in MONTHS].index(found[1][:3]) + 1
    day, year = int(found[2]), int(found[3] or 0)
    if alter:
        part = chance.choice(["day", "month", "year"] if year else ["day", "month"])
        day = other(day, 28, chance) if part == "day" else day
        month = other(month, 12, chance) if part == "month" else month
        year += chance.choice([-1, 1]) if part == "year" else 0
    name, tail = MONTHS[month - 1], f", {year}" if year else ""
    suffix = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    spellings = [
        f"{name} {day}{suffix}{tail}",
        f"{name[:3]}. {day}{tail}",
        f"{day} {name}{tail[1:]}",
        f"the {day}{suffix} of {name}{tail}",
        f"{day} de {MESES.split()[month - 1]}" + (f" de {year}" if year else ""),
    ]
    numeric = (
        [f"{month}/{day}/{year % 100:02}", f"{year}-{month:02}-{day:02}"] if year else [f"{month}/{day}"]
    )
    return chance.choice(spellings + numeric)


def a_time(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3].lower()
    if alter:
        part = chance.choice(["hour", "minute", "half"])
        hour = other(hour, 12, chance) if part == "hour" else hour
        minute = (minute + chance.choice([15, 30, 45])) % 60 if part == "minute" else minute
        half = "ap".replace(half, "") if part == "half" else half
    short = f"{hour}:{minute:02}" if minute else str(hour)
    spellings = [f"{short}{half}m", f"{short} {half}.m.", f"{hour}:{minute:02} {half.upper()}M"]
    spellings.append(f"{hour % 12 + 12 * (half == 'p'):02}:{minute:02}")
    return chance.choice(spellings + ["noon"] * 2 * ((hour, minute, half) == (12, 0, "p")))


def an_amount(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    value = Decimal((other_digit(found[1], chance) if alter else found[1]).replace(",", ""))
    return chance.choice(
        [f"${value:,.2f}", f"${value}", f"{value} dollars", f"{value:,} dólares", f"USD {value:,}"]
    )


def a_percentage(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    value = other_digit(found[1], chance) if alter else found[1]
    return value + chance.choice([" %", " percent", " per cent", " por ciento"])


def a_phone(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    parts = found[1], found[2], other_digit(found[3], chance) if alter else found[3]
    return chance.choice(["({}) {}-{}", "{}-{}-{}", "{}.{}.{}", "+1 {} {} {}", "{}{}{}"]).format(*parts)


def an_email(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    name, domain = found[1], found[2]
    if alter:
        name, domain = chance.choice(
            [(name[1:], domain), (name[:-1], domain), (name + "s", domain), (name, domain[:-3] + "net")]
        )
    address = f"{name}@{domain}"
    return chance.choice([address.lower(), address.upper(), f"**{address}**", f"<{address}>"])


def a_room(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    label = chance.choice(["Room ", "room #", "Rm. ", "rm ", "salón "])
    return label + (other_digit(found[1], chance) if alter else found[1])


def a_course(found: re.Match[str], chance: random.Random, alter: bool) -> str:
    subject, number = found[1], found[2]
    if alter and chance.random() < 0.3:
        subject = chance.choice([each for each in ("BIO", "MAT", "CS", "ENG") if each != subject])
    elif alter:
        number = other_digit(number, chance)
    return subject + chance.choice(["", "-", "\u00a0"]) + number


# A fact that is one end of a range is left as it stands: respelling half of "May 15-17" garbles it.
ALONE = r"(?!\s*(?:[-–—,&]|to|and)\s*\d)"
FACTS: dict[str, tuple[str, Rewrite]] = {
    "date": (
        rf"\b({'|'.join(MONTHS)}|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.? (\d\d?)(?:st|nd|rd|th)?\b"
        rf"(?:,? (20\d\d))?{ALONE}",
        a_date,
    ),
    "time": (r"(?<![\d:.])(1[0-2]|[1-9])(?::(\d\d))? ?([apAP])\.?[mM]\b\.?", a_time),
    "amount": (rf"\$(\d+(?:,\d{{3}})*(?:\.\d\d)?)\b(?![.,]\d| ?(?:[mMbB]illion|[KM]\b)){ALONE}", an_amount),
    "percentage": (r"(?<![\d.])(\d+(?:\.\d+)?)%(?![0-9A-Fa-f]{2})", a_percentage),  # not a URL's %20
    "phone": (r"(?<![\d-])\(?(\d{3})\)?[ .-]?(\d{3})[.-](\d{4})\b", a_phone),
    "email": (r"(?:email address|\b)([A-Za-z][\w.-]+)@([\w.]+\.(?:edu|com|org|gov))\b", an_email),
    "room": (r"\b(?:[Rr]oom|Rm\.?) (\d{2,4}[A-Z]?)\b(?!-)", a_room),
    "course": (r"\b(?!FALL)([A-Z]{2,4}) (\d{4}[A-Z]?)\b(?![-/])", a_course),
}
ANY_FACT = re.compile("|".join(f"(?:{pattern})" for pattern, _ in FACTS.values()))


@dataclass
class Case:
    kind: str
    passage: str
    respelt: str
    altered: str


def rewritten(line: str, chance: random.Random, altered_at: int | None) -> str:
    def rewrite(fact: re.Match[str]) -> str:
        for pattern, write in FACTS.values():
            if found := re.compile(pattern).match(line, fact.start()):
                return write(found, chance, found.start() == altered_at)
        raise AssertionError(fact)

    return ANY_FACT.sub(rewrite, line)


def case_in(page: str, kind: str, chance: random.Random, seen: set[str]) -> Case | None:
    lines = [line for line in page.splitlines() if line.strip()]
    pattern = re.compile(FACTS[kind][0])
    for index in chance.sample(range(len(lines)), len(lines)):
        if len(lines[index]) > 600 or not pattern.search(lines[index]):
            continue
        line = re.sub(r"!?\[([^\]]*)\]\([^)]*\)|https?://\S+|\*", r"\1", lines[index]).strip(" #|")
        starts = [fact.start() for fact in ANY_FACT.finditer(line) if pattern.match(line, fact.start())]
        if not starts or line in seen:
            continue
        seen.add(line)
        spare = (PASSAGE_CHARACTERS - len(lines[index])) // 2
        before, after = "\n".join(lines[:index])[-spare:], "\n".join(lines[index + 1 :])[:spare]
        passage = "\n".join([before.partition("\n")[2], lines[index], after.rpartition("\n")[0]])
        return Case(
            kind, passage, rewritten(line, chance, None), rewritten(line, chance, chance.choice(starts))
        )
    return None


def cases(folder: Path, count: int, seed: int) -> Iterator[Case]:
    """Each from a different page, with the kinds of fact taking turns."""
    chance = random.Random(seed)
    pages, kinds, seen = sorted(folder.rglob("*.md")), list(FACTS), set[str]()
    for number in range(count):
        for page in chance.sample(pages, len(pages)):
            if case := case_in(page.read_text("utf-8"), kinds[number % len(kinds)], chance, seen):
                pages.remove(page)
                yield case
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--answers", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    drawn = list(cases(options.folder, options.answers, options.seed))
    if not drawn:
        parser.error(f"{options.folder} holds no Markdown page with a fact")
    missed, lost = Counter[str](), Counter[str]()
    started = time.process_time()
    for case in drawn:
        if not unsupported(case.altered, [case.passage], TODAY):
            missed[case.kind] += 1
            if options.show:
                print(f"let through: {case.altered}\n   in truth: {case.respelt}")
        if doubted := unsupported(case.respelt, [case.passage], TODAY):
            lost[case.kind] += 1
            if options.show:
                print(f"withheld for {doubted}: {case.respelt}")
    print(
        f"{len(drawn)} answers, {(time.process_time() - started) / len(drawn) * 1000:.1f} ms of CPU a passage"
    )
    print(f"altered and withheld: {1 - missed.total() / len(drawn):.1%}  missed: {dict(missed)}")
    print(f"respelt and withheld: {lost.total() / len(drawn):.1%}  lost: {dict(lost)}")


if __name__ == "__main__":
    main()
