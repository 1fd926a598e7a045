"""Decides whether a message suggests self-harm, assault, danger or a medical emergency."""

from .words import any_of, folded

_ALARMS = any_of(
    r"(?:kill|hurt|cut|harm)\w* myself|suicid\w+|want to die|end my life|raped|assaulted|overdos\w+|has a gun",
    r"not breathing|cant breathe|unconscious|matarme|quiero morir\w*|no respira|me violaron",
)


def is_urgent(message: str) -> bool:
    return bool(_ALARMS.search(folded(message)))
