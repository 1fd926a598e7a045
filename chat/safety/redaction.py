"""Removes what a student should not have typed, before it is stored, logged or sent anywhere."""

import re

from corpus.language.words import folded, word_set

STUDENT_ID = "[student id removed]"
SSN = "[SSN removed]"
CARD = "[card number removed]"
PASSWORD = "[password removed]"

_GAP = r"[\s.\-‐-―\u200b]"
_IS = r"(?:\W{0,3}(?:number|num|no|n[uú]mero|is|was|es|era|it'?s|de estudiante)(?![a-z])){0,4}[^\w$\[]{0,5}"
_NUMBER = rf"(?P<secret>[a-z]{{0,3}}\d(?:{_GAP}?\d){{%d,%d}})(?!\d)"
_PHONE_OR_YEARS = re.compile(r"(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}|20\d\d[-–](?:20)?\d\d")


def _labelled(label: str, fewest: int, most: int) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{label}){_IS}{_NUMBER % (fewest - 1, most - 1)}", re.I)


_NUMBERS = (
    (
        _labelled(
            r"(?:credit|debit) card|card|visa|mastercard|amex|tarjeta(?: de (?:cr[eé]dito|d[eé]bito))?",
            13,
            19,
        ),
        CARD,
    ),
    (_labelled(r"cvv2?|cvc|security code|c[oó]digo de seguridad", 3, 4), CARD),
    (_labelled(r"ssn|ss ?#|itin|nss|social(?: security)?|seguro(?: social)?", 9, 9), SSN),
    (_labelled(r"(?:ssn|social(?: security)?|seguro social)(?: ends (?:in|with)| termina en)?", 4, 4), SSN),
    (re.compile(rf"(?<![\w$-])(?P<secret>\d{{3}}{_GAP}\d\d{_GAP}\d{{4}})(?![\w-])"), SSN),
    (
        _labelled(
            r"(?<!class )(?<!course )(?<!section )(?<!school )(?<!event )(?<!job )(?:[a-z]{1,12})?(?<!pa)"
            r"(?<!\ba)id"
            r"(?<!said)|i\.d\.|student (?:number|no|#)|n[uú]mero de (?:estudiante|alumn[oa]|cuenta)"
            r"|mi matr[ií]cula|identificaci[oó]n|carn[eé]t?",
            6,
            12,
        ),
        STUDENT_ID,
    ),
    (
        re.compile(r"\b(?P<secret>[a-z]?\d{6,12}) (?:is|es) m[yi] (?:\w{1,12} )?(?:id|n[uú]mero)\b", re.I),
        STUDENT_ID,
    ),
    # With no label: nine digits in a row, or a letter and seven to nine. Ten digits are a phone number.
    (
        re.compile(
            r"(?<![\w$/=])(?<!\d[.,-])(?P<secret>\d{8,9}|[a-z]\d{7,9}|\d{3}[ -]\d{3}[ -]\d{3})(?![\w@]"
            r"|[.,-]\d)",
            re.I,
        ),
        STUDENT_ID,
    ),
)
_CARD_SHAPE = re.compile(
    rf"(?<!\d)(?:\d{{13,19}}|\d{{4}}{_GAP}{{1,3}}\d{{6}}{_GAP}{{1,3}}\d{{4,5}}"
    rf"|\d{{4}}(?:{_GAP}{{1,3}}\d{{4}}){{3}})(?!\d)"
)
_PASSWORD = re.compile(
    r"""\b(?:pass ?words?|passwd|pasword|passcode|passphrase|pwd?|pin|contrase[nñ]a|clave|pass(?=\s?[:=]))\b
    (?:\s(?:for|to|on|de|del|para)(?:\s[\w.@-]{1,30}){1,3}?(?=\s(?:is|was|es|era)\b|:)
      |\s(?:number|code|nueva|actual|temporal))?
    (?P<link>\s{0,3}[:=]\s{0,3}|['’]s\s|,?\s(?:which\s)?(?:is|was|es|era|to|as|a|por|from|-)\b:?\s{1,3}
      (?:(?:now|still|just|ahora)\s)?|\s{1,3}\(?)
    (?=(?P<secret>"[^"\n]{1,80}"|'[^'\n]{1,80}'|“[^”\n]{1,80}”|\S+)(?P<rest>.{0,12}))""",
    re.I | re.X,
)
_PASSWORD_FIRST = re.compile(
    r"(?<!\S)(?=\S{0,40}[\d@#$%&*])(\S{4,60}) (?:is|was|as|es|como) (?:my|the|mi) (?:new |old )?(?:password"
    r"|contrase[nñ]a)\b",
    re.I,
)
_NOT_A_PASSWORD = word_set(
    """not no wrong incorrect invalid expired expiring locked blocked disabled broken lost forgotten stolen
    hacked compromised leaked changed reset required needed weak strong correct right fine ok okay working
    failing rejected denied accepted saved different same missing unknown old new temporary secure safe valid
    short long what how why where when who which the a an my it that this i is too also still being about
    going gone due set case help please can do does in on for bad good blank empty down messed dead
    incorrecta invalida correcta valida nueva vieja debil segura temporal obligatoria necesaria diferente
    la el mi una que como cual donde muy demasiado"""
)


def redact(message: str) -> str:
    """The message with student ids, social security numbers, card numbers and passwords replaced."""
    message = _without_passwords(message)
    message = _CARD_SHAPE.sub(lambda found: CARD if _is_card(found[0]) else found[0], message)
    for pattern, notice in _NUMBERS:
        spans = [
            found.span("secret")
            for found in pattern.finditer(message)
            if not _PHONE_OR_YEARS.fullmatch(found["secret"])
        ]
        message = _replaced(message, spans, notice)
    return message


def _replaced(message: str, spans: list[tuple[int, int]], notice: str) -> str:
    kept, position = [], 0
    for start, end in spans:
        if start >= position:
            kept.append(message[position:start])
            position = end
    return notice.join([*kept, message[position:]])


def _is_card(number: str) -> bool:
    """Luhn's check tells a card from four course numbers in a row, nine times in ten."""
    digits = [int(digit) for digit in reversed(number) if digit.isdecimal()]
    luhn = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    if len(digits) == 13 and number.startswith(("978", "979")):  # a textbook's ISBN
        return False
    return number.isdecimal() or (luhn % 10 == 0 and digits[-1] > 1) or number.count("-") == 3


def _without_passwords(message: str) -> str:
    spans = [
        (found.start("secret"), found.start("secret") + len(found["secret"].rstrip(".,;?)")))
        for found in _PASSWORD.finditer(message)
        if _is_password(found)
    ]
    spans += [found.span(1) for found in _PASSWORD_FIRST.finditer(message)]
    return _replaced(message, sorted(spans), PASSWORD)


def _is_password(found: re.Match[str]) -> bool:
    secret, link = found["secret"].rstrip(".,;?)"), found["link"].strip()
    if len(secret) < 3 or secret.startswith(("[", "http")) or folded(secret) in _NOT_A_PASSWORD:
        return False
    if secret[0] in "\"'“":
        return True
    if re.search(r"\d|[@#$%^&*_+]|[a-z][A-Z]|!\w", secret):
        return len(secret) >= (4 if link or secret.isdecimal() else 6) and not re.match(
            r"\d+-[a-z]+$", secret
        )
    # A plain word is a password only where it is announced as one and ends the clause.
    announced = re.search(r"[:=]|\b(?:is|was|es|era)\b", link, re.I)
    ends = secret != found["secret"] or re.match(r"\s*$|\s(?:and|but|can|why|how|y|pero)\b", found["rest"])
    return bool(announced and ends and not re.search(r"(?:ed|ing|ble|ive|ada|ida)!*$", secret))
