"""Keeps the vectors in step with the chunks."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from . import embedders
from .localmodels import ModelUnavailableError
from .models import Chunk, Embedding, Revision, Unit, VectorSpace
from .passages import passage_text
from .scope import documents_below

logger = logging.getLogger(__name__)

LOCK = "embedding"
RETRY_AFTER = timedelta(minutes=1)
TEXTS_A_ROUND = 512
SPARE_VECTORS = 2000
MOST_DIMENSIONS = 16_000  # of pgvector's halfvec


def wanted_space() -> VectorSpace:
    provider, model = embedders.configured()
    return VectorSpace.objects.get_or_create(provider=provider, model=model)[0]


def unembedded(space: VectorSpace) -> QuerySet[Chunk]:
    vectors = Embedding.objects.filter(space=space, text_hash=OuterRef("text_hash"))
    return Chunk.objects.live().filter(~Exists(vectors), document__revision__gt=space.revision)


def is_complete(space: VectorSpace) -> bool:
    return space.serving and space.revision >= Revision.current().number


def needs_the_cores() -> bool:
    """Whether search is waiting for this machine to embed many pages. Other long work then gives way."""
    space = wanted_space()
    is_filling = space.provider == "local" and space.serving and not space.retry_at and not is_complete(space)
    return is_filling and unembedded(space)[TEXTS_A_ROUND:].exists()


def embed_pending(seconds: float = float("inf")) -> bool:
    """Embed for about this long, and say whether everything is embedded. Hold LOCK around it."""
    space, deadline = wanted_space(), time.monotonic() + seconds
    try:
        while time.monotonic() < deadline:
            revision = Revision.current().number
            _keep_serving(space, revision)
            if not _embed_round(space):
                _complete(space, revision)
                return True
    except Exception as error:  # whatever it is, other work must not wait for these vectors
        logger.warning(
            "Embedding is put off: %s", error, exc_info=not isinstance(error, ModelUnavailableError)
        )
        space.error, space.retry_at = str(error), timezone.now() + RETRY_AFTER
        space.save(update_fields=["error", "retry_at"])
    return False


def _keep_serving(wanted: VectorSpace, revision: int) -> None:
    """A switch may take hours, and new pages must be found meanwhile."""
    for old in VectorSpace.objects.filter(serving=True, revision__range=(0, revision - 1)).exclude(
        pk=wanted.pk
    ):
        try:
            if not _embed_round(old):
                VectorSpace.objects.filter(pk=old.pk).update(revision=revision)
        except ModelUnavailableError as error:
            logger.warning("New pages get no %s vectors: %s", old, error)


def _embed_round(space: VectorSpace) -> int:
    fields = ("document__url", "document__site", "document__title", "section", "text")
    rows = _most_wanted(unembedded(space)).values_list("text_hash", *fields)[:TEXTS_A_ROUND]
    texts = list({row[0]: passage_text(*row[1:]) for row in rows}.items())
    if not texts:
        return 0
    embedder = embedders.embedder_for(space.provider, space.model)
    for start in range(0, len(texts), embedder.batch_size):
        hashes, batch = zip(*texts[start : start + embedder.batch_size], strict=True)
        vectors = embedder.documents(batch)
        if vectors.shape[1] != (space.dimensions or min(vectors.shape[1], MOST_DIMENSIONS)):
            fitting = space.dimensions or f"at most {MOST_DIMENSIONS}"
            raise ModelUnavailableError(
                f"{space.model} gave {vectors.shape[1]} dimensions, and not {fitting}."
            )
        if space.dimensions is None:
            # The first model serves while it fills; a later one waits until it is complete.
            space.dimensions = vectors.shape[1]
            space.serving = not VectorSpace.objects.filter(serving=True).exclude(pk=space.pk).exists()
            space.save(update_fields=["dimensions", "serving"])
        Embedding.objects.store(space, hashes, vectors)
    return len(texts)


def _most_wanted(waiting: QuerySet[Chunk]) -> QuerySet[Chunk]:
    """The student offices' pages first, since most questions are about them."""
    offices = Unit.objects.filter(kind=Unit.Kind.OFFICE).values_list("key", flat=True)
    theirs = waiting.filter(document__in=documents_below(offices))
    return theirs if theirs.exists() else waiting


def _complete(space: VectorSpace, revision: int) -> None:
    vectors = Embedding.objects.filter(space=space)
    # Vectors of removed text are kept in case it returns, until they outnumber the rest.
    if vectors.count() > 2 * Chunk.objects.count() + SPARE_VECTORS:
        vectors.filter(~Exists(Chunk.objects.filter(text_hash=OuterRef("text_hash")))).delete()
        space.prunings += 1
    with transaction.atomic():
        VectorSpace.objects.exclude(pk=space.pk).update(serving=False)
        space.serving, space.revision, space.error, space.retry_at = True, revision, "", None
        space.save()
