"""Fits the answer book's matcher and writes chat/standards/fitted.npz. Run it after changing the questions.

python -m benchmarks.fit_book
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat.standards import fitted
from chat.standards.fitted import Fitted, softmax, unit, with_rivals
from chat.standards.matching import plain
from chat.standards.signals import CANDIDATES, Index, Known, texts_of, without_background
from chat.standards.standard import Standard, standards
from corpus import localmodels

from .book import labelled

DIMENSIONS, HIDDEN, PHRASE_SLOTS = 128, 16, 2**17
SAME_KIND = {"phone": "contact", "email": "contact", "link": "steps"}
# One wording in so many is left out of a second book, and asked of it.
LEFT_OUT = 7
# The weight of a message when its question is gone from the book, and when it is known as an editor's is.
ABSENT, ALONE = 0.15, 0.4


class Case(NamedTuple):
    text: str
    about: str
    means: str | None
    weight: float = 1


Example = tuple[np.ndarray, int, float]
"""The signals of some questions, which of them is meant (one past the last for none), and a weight."""
_vectors: dict[str, np.ndarray] = {}
chance = np.random.default_rng(0)


def embed(texts: Sequence[str]) -> np.ndarray:
    if new := list(set(texts) - set(_vectors)):
        _vectors.update(zip(new, localmodels.embed(new), strict=True))
    return np.array([_vectors[text] for text in texts])


def descend(weights: list[np.ndarray], gradients: Callable, steps: int, rate: float) -> None:
    """Adam, with one step size for each array, falling to nothing."""
    speed, size = [0.0] * len(weights), [0.0] * len(weights)
    for step in range(1, steps + 1):
        for n, gradient in enumerate(gradients()):
            speed[n], size[n] = 0.9 * speed[n] + 0.1 * gradient, 0.99 * size[n] + 0.01 * (gradient**2).mean()
            weights[n] -= rate * min(1, 2 - 2 * step / steps) * speed[n] / np.sqrt(size[n] / (1 - 0.99**step))


def fit_projection(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Starts from whitened differences within a question, then draws each wording to the rest of its own."""
    counts = np.bincount(labels).astype(np.float32)[:, None]
    centres = np.add.reduceat(vectors, np.searchsorted(labels, np.arange(len(counts)))) / counts
    spread, axes = np.linalg.eigh(np.cov((vectors - centres[labels]).T))
    whitening = axes / np.sqrt(spread + spread.mean() / 2)
    projection = whitening @ np.linalg.svd(centres @ whitening, full_matrices=False)[2][:DIMENSIONS].T
    projection = (projection / np.abs(projection).mean()).astype(np.float32)
    rest = (centres[labels] * counts[labels] - vectors) / np.maximum(counts[labels] - 1, 1)

    def back(inputs: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        turned = inputs @ projection
        along = unit(turned) * (gradient * unit(turned)).sum(axis=1, keepdims=True)
        return inputs.T @ ((gradient - along) / (np.linalg.norm(turned, axis=1, keepdims=True) + 1e-3))

    def gradients() -> list[np.ndarray]:
        batch = chance.choice(np.flatnonzero(counts[labels] > 1), 1024, replace=False)
        said, others, own = (unit(part @ projection) for part in (vectors[batch], centres, rest[batch]))
        cosines, right = said @ others.T, (np.arange(len(batch)), labels[batch])
        cosines[right] = (said * own).sum(axis=1)
        push = softmax(16 * cosines)
        pull, push[right] = push[right][:, None] - 1, 0
        by_wordings = back(vectors[batch], push @ others + pull * own) + back(rest[batch], pull * said)
        return [by_wordings + back(centres, push.T @ said)]

    descend([projection], gradients, 90, 0.04)
    return projection


def fit_kinds(texts: Sequence[str], kinds: Sequence[str]) -> np.ndarray:
    slots = np.array([np.bincount(fitted.slots(t), minlength=fitted.WORD_SLOTS) for t in texts], np.int8)
    vectors, (names, labels) = embed(texts), np.unique(kinds, return_inverse=True)
    weights = np.zeros((vectors.shape[1] + fitted.WORD_SLOTS, len(names)), np.float32)

    def gradients() -> list[np.ndarray]:
        batch = chance.choice(len(texts), 512)
        inputs = np.hstack([vectors[batch], slots[batch]])
        error = softmax(inputs @ weights) - np.eye(len(names), dtype=np.float32)[labels[batch]]
        return [inputs.T @ error + 0.3 * weights]

    descend([weights], gradients, 100, 0.01)
    return weights


def fit_telling(book: Sequence[Standard]) -> np.ndarray:
    """Most for a phrase that few questions use, and those more than once."""
    users, uses, repeats = np.zeros((3, PHRASE_SLOTS))
    for standard in book:
        used = [slot for text in texts_of(standard) for slot in set(fitted.slots(text, PHRASE_SLOTS))]
        slots, counts = np.unique(used, return_counts=True)
        users[slots] += 1
        uses[slots] += counts
        repeats[slots] += counts * (counts > 1)
    return (repeats + 0.3) / (uses + 1) * np.log(len(book) / (1 + users)) / 5


def placed(fit: Fitted, texts: Sequence[str]) -> np.ndarray:
    return np.round(fit.place(texts, embed(texts)) * 64) / 64  # halves the file


def fit_space(book: Sequence[Standard]) -> Fitted:
    texts = [text for standard in book for text in texts_of(standard)]
    labels = np.repeat(np.arange(len(book)), [len(texts_of(standard)) for standard in book])
    vectors, later = embed(texts), np.empty(0)
    mean, prints = vectors.mean(axis=0), np.array(list(map(fitted.fingerprint, book)), np.uint32)
    kinds = fit_kinds(texts, [SAME_KIND.get(book[n].fact, book[n].fact) for n in labels])
    projection = fit_projection(vectors - mean, labels)
    fit = Fitted(mean, projection, kinds, prints[labels], later, fit_telling(book), later, later, later)
    fit.places = placed(fit, texts)
    return fit


def labelled_cases() -> list[Case]:
    """A near miss is also told after a rewording's background, or background would pass for a good sign."""
    messages = labelled("book.txt")
    means = {one.message: one.id for one in messages if one.means}
    cases = {one.message: Case(plain(one.message), one.id, means.get(one.message)) for one in messages}
    told = {key: message.split(", ")[0] for message, key in means.items() if ", " in message}
    missed = {
        case.about: case
        for case in cases.values()
        if not case.means and case.text == without_background(case.text)
    }
    longer = (
        Case(f"{plain(told[key])} {case.text}", key, None, 0.7) for key, case in missed.items() if key in told
    )
    return [*cases.values(), *longer]


def thinner_book() -> tuple[list[Standard], list[Case]]:
    """The book without some wordings, and those as messages: by other writers than the labelled ones."""
    book, cases = [], []
    for row, standard in enumerate(standards().values()):
        english = [standard.asks, *standard.wordings]
        out = english[row % LEFT_OUT :: LEFT_OUT]
        asks, *kept = (text for text in english if text not in out)
        book.append(replace(standard, asks=asks, wordings=tuple(kept)))
        cases += [
            Case(plain(text), standard.id, standard.id, 1 if text == standard.asks else 0.5) for text in out
        ]
    return book, cases


def examples(fit: Fitted, book: list[Standard], cases: list[Case], missed: list[Case]) -> Iterator[Example]:
    """Each message against the book, against it without its question, and with that in a wording or two."""
    alone = [
        Standard(one.id, one.asks, wordings=one.wordings[-1:] if n % 3 == 0 else ())
        for n, one in enumerate(book)
    ]
    known = [Known(standard, placed(fit, texts_of(standard))) for standard in book + alone]
    index, ids = Index(known, fit), [standard.id for standard in book + alone]
    index.users = Index(known[: len(book)], fit).users
    near_misses = placed(fit, [case.text for case in missed])[:, :DIMENSIONS]
    whole = placed(fit, [case.text for case in cases])
    asked = placed(fit, [without_background(case.text) for case in cases])
    for case, places in zip(cases, np.stack([whole, asked], axis=1), strict=True):
        fit.near_misses = near_misses[[not case.text.endswith(other.text) for other in missed]]
        own, likeness = ids.index(case.about), index.likeness(places[0])
        rows = [*np.argsort(-likeness[: len(book)])[: CANDIDATES + 1].tolist(), own + len(book)]
        signals = dict(zip(rows, index.signals(case.text, places, rows), strict=True))
        books = [({rows[-1]}, 1.0), ({own}, ALONE)] + [({own, rows[-1]}, ABSENT)] * (case.means == case.about)
        for gone, weight in books:
            left = sorted(set(rows) - gone, key=lambda row: -likeness[row])[:CANDIDATES]
            right = next((n for n, row in enumerate(left) if ids[row] == case.means), CANDIDATES)
            yield with_rivals(np.array([signals[row] for row in left])), right, weight * case.weight
    fit.near_misses = near_misses


def fit_decision(rows: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    signals, right, weight = map(np.array, zip(*rows, strict=True))
    mean, spread = signals.mean(axis=(0, 1)), signals.std(axis=(0, 1)) + 1e-6
    inputs = np.pad((signals - mean) / spread, [(0, 0), (0, 0), (0, 1)], constant_values=1)
    hidden, output = chance.normal(0, 0.1, (inputs.shape[2], HIDDEN)), chance.normal(0, 0.3, (HIDDEN, 1))

    def gradients() -> list[np.ndarray]:
        batch = chance.choice(len(rows), 512, p=weight / weight.sum())
        lines = inputs[batch].reshape(-1, len(hidden))
        inner = np.tanh(lines @ hidden)
        chances = softmax(np.pad((inner @ output).reshape(len(batch), -1), [(0, 0), (0, 1)]))
        error = (chances - np.eye(CANDIDATES + 1)[right[batch]])[:, :-1].reshape(-1, 1)
        return [lines.T @ (error @ output.T * (1 - inner**2)) + hidden, inner.T @ error + 0.5 * output]

    descend([hidden, output], gradients, 800, 0.02)
    scaled = hidden[:-1] / spread[:, None]
    return np.vstack([scaled, hidden[-1] - mean @ scaled]), output


def main() -> None:
    book, cases, (thinner, left_out) = list(standards().values()), labelled_cases(), thinner_book()
    fit, missed = fit_space(book), [case for case in cases if not case.means and case.weight == 1]
    rows = [*examples(fit, book, cases, missed), *examples(fit_space(thinner), thinner, left_out, missed)]
    fit.hidden, fit.output = fit_decision(rows)
    arrays = asdict(fit).items()
    np.savez_compressed(
        fitted.FILE, **{name: a.astype(np.float16) if a.dtype.kind == "f" else a for name, a in arrays}
    )


if __name__ == "__main__":
    main()
