"""Emergencies and redaction. No text given to them leaves the machine."""


def warm() -> None:
    """Load the classifier now, so that the first student does not wait for it."""
    from .classifier import scores

    scores("where is the library")
