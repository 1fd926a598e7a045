import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.safety.redaction import redact


@pytest.mark.parametrize(
    ("message", "secret"),
    [
        ("My student ID is {}, why is there a hold?", "012345678"),
        ("campusID#{}", "1234567"),
        ("this is {} asking about fees", "A01234567"),
        ("{} is my id", "1234567"),
        ("mi número de estudiante es {}", "0123456"),
        ("my ssn is {}", "123 45 6789"),
        ("is {} on file?", "123-45-6789"),
        ("last four of my social: {}", "6789"),
        ("mi seguro social es {}", "123456789"),
        ("charge {} please", "4111 1111 1111 1111"),
        ("charge {} please", "3782-822463-10005"),
        ("the cvv is {}", "123"),
        ("my password is {} and it fails", "Hunter2!"),
        ("my password is {}", "sunflower"),
        ("user jdoe pw: {}", "tr0ub4dor"),
        ("my password for the portal is {}.", "Broncos#1"),
        ("I changed my password to {} yesterday", "Spring2026"),
        ("I typed {} as my password", "Spring2026!"),
        ("{} is my password", "Spring2026!"),
        ("the password {} is refused", '"open sesame"'),
        ("mi contraseña es {} y no funciona", "gatito99"),
        ("my pin is {}", "4821"),
    ],
)
def test_a_secret_is_removed_and_the_rest_is_kept(message, secret):
    before, after = message.split("{}")
    redacted = redact(message.format(secret))
    assert redacted.startswith(before + "[")
    assert redacted.endswith(" removed]" + after)
    assert not any(piece in redacted for piece in secret.split())


@pytest.mark.parametrize(
    "message",
    [
        "How do I reset my password?",
        "My password is not working",
        "my password is expired, what now?",
        "My password is too short and the password requirements are unclear",
        "Is the password 8-character minimum still true?",
        "my password is the same as before but it fails",
        "¿Cómo cambio mi contraseña? Mi contraseña es incorrecta.",
        "Is CS 2400 class number 71234 open in 2026-2027?",
        "Can I take 1400 2400 2600 3110 together?",
        "Call (909) 555-0142, 9095550142 or 909 555 0142",
        "I paid 125000 and owe $12,345.67",
        "Is the school code 001144? The zip is 91768-2557",
        "Where do I get my student ID?",
        "Is my ID valid 2025-2026?",
        "Is financial aid 2025-26 open?",
        "Do you have ISBN 9780134685991?",
        "Where is Social Security 101 taught?",
    ],
)
def test_an_ordinary_message_is_left_alone(message):
    assert redact(message) == message


@given(st.lists(st.sampled_from(["password", "is", "id", "ssn", "012345678", "x1!y2", ":", "\0", "my"])))
def test_redacting_twice_changes_nothing_more(pieces):
    once = redact(" ".join(pieces))
    assert "012345678" not in once
    assert redact(once) == once
