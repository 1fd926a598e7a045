"""This process's copy of the vectors. It is derived from the database, and catches up before each search."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat

import numpy as np
import simsimd
from django.db import connection

from .database import Setting

ROWS_A_QUERY = 4000
GROWTH = 1.25
SAMPLE_EVERY = 32


@dataclass
class Vectors:
    """Rows are only ever appended, so a search may read while another thread catches up."""

    source: tuple = ()
    last_id: int = 0
    hashes: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    matrix: np.ndarray = field(default_factory=lambda: np.empty((0, 0), np.int8))
    scales: np.ndarray = field(default_factory=lambda: np.empty(0, np.float32))

    def compared_with(self, vector: np.ndarray) -> "Similarities":
        if not (count := len(self.hashes)):
            return Similarities(self, np.empty(0))
        asked, scale = _in_bytes(vector[None])
        products = np.asarray(simsimd.cdist(asked, self.matrix[:count], "dot", out_dtype="float32"))[0]
        return Similarities(self, products * self.scales[:count] * scale)

    def append(self, hashes: list[str], batch: np.ndarray, room_for: int) -> None:
        start, end = len(self.hashes), len(self.hashes) + len(hashes)
        if end > len(self.matrix):
            grown = np.empty((int(max(end, room_for) * GROWTH), batch.shape[1]), np.int8)
            if start:
                grown[:start] = self.matrix[:start]
            self.matrix, self.scales = grown, np.resize(self.scales, len(grown))
        self.matrix[start:end], self.scales[start:end] = _in_bytes(batch)
        self.rows.update(zip(hashes, range(start, end), strict=True))
        self.hashes += hashes


def _in_bytes(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """With what to multiply each by. A comparison reads them all, so its time goes with their size."""
    vectors = vectors.astype(np.float32)
    scales = np.abs(vectors).max(axis=1) / 127 + 1e-12
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales


@dataclass(frozen=True)
class Similarities:
    vectors: Vectors
    values: np.ndarray

    def of(self, text_hash: str) -> float | None:
        """None for a text that still waits for its vector."""
        row = self.vectors.rows.get(text_hash, len(self.values))
        return float(self.values[row]) if row < len(self.values) else None

    def nearest(self, count: int, among: Iterable[str] | None = None) -> list[str]:
        """The hashes of the nearest texts, the nearest first."""
        if among is not None:
            rows = np.fromiter(map(self.vectors.rows.get, among, repeat(len(self.values))), int)
            rows = rows[rows < len(self.values)]
        elif len(self.values) >= count * SAMPLE_EVERY:
            # The best of a sample are no nearer than the best of all, and this rules out most rows at once.
            rows = np.flatnonzero(self.values >= np.sort(self.values[::SAMPLE_EVERY])[-count])
        else:
            rows = np.arange(len(self.values))
        if count < len(rows):
            rows = rows[np.argpartition(-self.values[rows], count)[:count]]
        return [self.vectors.hashes[row] for row in rows[np.argsort(-self.values[rows], kind="stable")]]


_held = Vectors()
_catching_up = threading.Lock()


def current(setting: Setting) -> Vectors:
    """One writer embeds at a time, so here ids are in commit order."""
    global _held
    with _catching_up:
        if _held.source != (source := (setting.epoch, setting.space, setting.prunings)):
            _held = Vectors(source)
        if _held.last_id < setting.last_vector:
            for hashes, batch, total in _stored(setting, _held.last_id):
                _held.append(hashes, batch, total)
            _held.last_id = setting.last_vector
        return _held


def _stored(setting: Setting, after: int) -> Iterator[tuple[list[str], np.ndarray, int]]:
    wanted = "corpus_embedding WHERE space_id = %s AND id > %s AND id <= %s"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {wanted}", [setting.space, after, setting.last_vector])
        (total,) = cursor.fetchone()
        while total:
            cursor.execute(
                f"""SELECT max(id), array_agg(text_hash::text), string_agg(halfvec_send(vector), '')
                    FROM (SELECT * FROM {wanted} ORDER BY id LIMIT {ROWS_A_QUERY}) batch""",
                [setting.space, after, setting.last_vector],
            )
            after, hashes, packed = cursor.fetchone()
            if not hashes:
                return
            # Each vector is sent after two 16-bit numbers: its length, and one that is unused.
            yield hashes, np.frombuffer(packed, ">f2").reshape(len(hashes), -1)[:, 2:], total
