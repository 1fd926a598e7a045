"""The admin's test of the language model."""

import time

from campus.models import Profile
from chat import budget
from chat.tools.pages import SEARCH

from . import ProviderError, complete, is_configured


def tried() -> tuple[bool, str]:
    """Whether it works, and what to tell. It is offered a tool, since some models refuse only that."""
    if not is_configured():
        return False, "No language model is set up."
    today, started = Profile.current().now().date(), time.perf_counter()
    try:
        usage = complete("Reply with the word OK.", budgeted=False, tools=[SEARCH.describe()]).usage
    except ProviderError as error:
        return False, str(error)
    budget.spend(today, usage.cost)
    budget.forget_error(today)
    return True, f"The model replied in {time.perf_counter() - started:.1f} seconds, for ${usage.cost:.4f}."
