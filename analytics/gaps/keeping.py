from analytics.models import Gap, KeptQuestion
from corpus.markup import CITATION, plain

OPENING_WORDS = 8


def keep(gap: Gap) -> None:
    """A right answer cites the same pages or, if this one cites none, opens with the same words."""
    reference = plain(CITATION.sub("", gap.answer)).strip()
    urls = list(dict.fromkeys(source["url"] for source in gap.sources if source["url"]))
    opening = "" if urls else " ".join(reference.split()[:OPENING_WORDS])
    if not KeptQuestion.objects.filter(question=gap.question).exists():
        KeptQuestion.objects.create(
            question=gap.question, urls="\n".join(urls), answers=opening, reference=reference
        )
