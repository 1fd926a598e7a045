"""Checks on messages and answers. They use no database, and no text given to them leaves the machine."""


def warm() -> None:
    """Load the classifiers now, so that the first student does not wait for them."""
    from . import topic, urgency

    for classifier in (urgency.CLASSIFIER, topic.CLASSIFIER):
        classifier.score("where is the library")
