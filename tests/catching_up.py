from campus import tasks as campus_tasks
from chat import drafting
from corpus import embedding


def settle():
    """What the worker does after a change to the content, before it drafts."""
    embedding.embed_pending()
    campus_tasks.survey_site()
    campus_tasks.extract()


def catch_up():
    settle()
    drafting.work()  # sees what has changed
    drafting.work()
    assert not drafting.pending()
