"""Which pages students are sent to, and how often."""

from collections import Counter

from django.db.models import Count

from chat.models import Answer, Draft
from corpus.addresses import page_key

from . import pages


class Traffic:
    def __init__(self) -> None:
        ids = dict(pages.on_the_site().values_list("key", "pk"))
        self.answers: Counter[int] = Counter()
        """How many kept answers cite each document."""
        for urls, times in Answer.objects.values_list("cited_urls").annotate(Count("pk")).order_by():
            self.answers.update({ids[key]: times for key in map(page_key, urls) if key in ids})
        drafted = Draft.objects.values_list("documents", flat=True)
        self.drafts = Counter(pk for documents in drafted for pk in documents)
        """How many standard questions lead to it."""
        self.cited = self.answers.keys() | self.drafts.keys()
