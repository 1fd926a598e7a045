"""The words of a text that could tell one thing from another."""

import re
from functools import lru_cache

from corpus.language.semesters import YEARS
from corpus.language.words import CONVERSATIONAL, terms

# These say that a value follows, or what sort of page it is on, and not what it is a value of.
_EMPTY = frozenset(
    terms(
        f"""{CONVERSATIONAL} must may shall note all each only more most other following below above
        available applicable provide include including use via through between after before during within
        until per than least less over under approximately typically usually generally however additional
        further require minimum maximum limit cost fee price amount
        information info detail question faq frequently asked answer overview general home page welcome
        resource help assistance step important quick link learn connect touch main directory listing footer
        contact call phone telephone tel fax extension ext number email mail e f p reach directly visit
        located location address room building bldg suite floor office hour open business operation time pm
        student university campus current currently new newly prospective admitted dr nd rd st th
        http https www edu html shtml php aspx"""
    )
)
_WHEREABOUTS = re.compile(
    r"\b\d+ (?:[A-Z][\w.]* ){1,4}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Way)\b"
    r"|(?:[A-Z]\w+ )?[A-Z]\w+, (?:[A-Z]{2}|[A-Z][a-z]+) \d{5}(?:-\d{4})?"
    r"|\b(?i:building|bldg|m/?c)\.? ?#?\d+\w?"
)
# Stop words that name something, as in "Plan A" and "on campus".
_SMALL_WORD = re.compile(r"(?<=[a-z] )[AD-HST]\b(?!['’.-])|(?i:\b(?:on|off|in)[ -](?:campus|state|person))")


@lru_cache(maxsize=50_000)
def naming(text: str) -> frozenset[str]:
    text = YEARS.sub("", _WHEREABOUTS.sub("", text))
    return frozenset(terms(_SMALL_WORD.sub(lambda found: re.sub(r"\W", "", found[0]) + "x", text))) - _EMPTY
