"""E-mail addresses and phone numbers."""

import re

EMAIL = re.compile(
    r"(?<![\w.+-])\w[\w.+'-]{0,79}@(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,20}",
    re.IGNORECASE,
)
_GAP = r"[ .–/-]{0,3}"
NATIONAL = rf"\(?[2-9]\d\d ?\)?{_GAP}\d{{3}}{_GAP}\d{{4}}(?!\d)"
INTERNATIONAL = r"\+\d(?:[ ().-]{0,2}\d){7,13}(?!\d)"
PHONE = re.compile(
    rf"(?<![\d/=$])(?:(?:\+?1[ .-]?)?{NATIONAL}|{INTERNATIONAL})(?:,? ?(?:x|ext\.?) ?\d{{1,5}})?",
    re.IGNORECASE,
)
"""With its area code, and its extension if it has one."""

# Far quicker than the recognisers, for asking whether a text holds one at all.
PHONE_HINT = r"[0-9][0-9][0-9][-. ]\d{4}\b"
EMAIL_HINT = r"@\w+\.\w"
CONTACT_HINT = re.compile(r"@\w|\d{3}[ .-]?\d{4}")


def emails(text: str) -> list[str]:
    return list(dict.fromkeys(email.lower() for email in EMAIL.findall(text))) if "@" in text else []


def phones(text: str) -> list[str]:
    return list(dict.fromkeys(PHONE.findall(text)))
