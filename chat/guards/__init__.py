"""Checks on messages and answers. They use no database, and no text given to them leaves the machine."""


def warm() -> None:
    """Load the classifiers now, so that the first student does not wait for them."""
    from . import intent, urgency

    urgency.is_urgent("Where is the library?")
    intent.classify("Who wrote this song?", has_history=False)
