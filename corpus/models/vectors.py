from collections.abc import Sequence
from uuid import UUID

import numpy as np
import orjson
from django.db import connection, models
from pgvector.django import HalfVectorField


class VectorSpace(models.Model):
    """The vectors of one model. One space serves searches while another may be filling."""

    provider = models.CharField(max_length=20)
    model = models.CharField(max_length=200)
    dimensions = models.PositiveIntegerField(null=True)
    serving = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=-1, help_text="Complete up to this corpus revision.")
    prunings = models.PositiveIntegerField(default=0, help_text="How often unused vectors were deleted.")
    error = models.TextField(blank=True, help_text="Why embedding last failed.")
    retry_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["provider", "model"], name="one_space_a_model"),
            models.UniqueConstraint(fields=["serving"], condition=models.Q(serving=True), name="one_serves"),
        ]

    def __str__(self) -> str:
        return f"{self.provider}:{self.model}"


def as_literal(vector: np.ndarray) -> str:
    return orjson.dumps(vector, option=orjson.OPT_SERIALIZE_NUMPY).decode()


class EmbeddingManager(models.Manager["Embedding"]):
    def store(self, space: VectorSpace, hashes: Sequence[UUID], vectors: np.ndarray) -> None:
        with connection.cursor() as cursor:
            cursor.execute(
                """INSERT INTO corpus_embedding (space_id, text_hash, vector)
                   SELECT %s, unnest(%s::uuid[]), unnest(%s::text[])::halfvec ON CONFLICT DO NOTHING""",
                [space.pk, list(hashes), list(map(as_literal, vectors))],
            )


class Embedding(models.Model):
    """Keyed by text rather than by chunk, so that no text is embedded twice."""

    space = models.ForeignKey(VectorSpace, models.CASCADE, db_index=False)
    text_hash = models.UUIDField()
    vector = HalfVectorField()

    objects = EmbeddingManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["space", "text_hash"], name="one_vector_a_text")]

    def __str__(self) -> str:
        return str(self.text_hash)
