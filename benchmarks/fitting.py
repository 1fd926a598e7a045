"""Two small models. Each weight starts from the value that sense gives it, and keeps its sign."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

Signals = Mapping[str, float]

# How firmly a weight holds to its start. One campus shows too few of some traps to weigh them.
FIRMNESS = 12.0


def fit_order(lists: Sequence[tuple[Sequence[Signals], Sequence[float]]], start: Signals) -> dict[str, float]:
    """Weights whose softmax over each list puts the most on the items with a gain."""
    lists = [(items, gains) for items, gains in lists if any(gains)]
    values = _weighted([item for items, _ in lists for item in items], start)
    values -= values.mean(axis=0)
    gain = np.concatenate([gains for _, gains in lists])
    sizes = [len(gains) for _, gains in lists]
    starts = np.cumsum([0, *sizes[:-1]])

    def shares(mass: np.ndarray) -> np.ndarray:
        return mass / np.repeat(np.add.reduceat(mass, starts), sizes)

    def gradient(factors: np.ndarray) -> np.ndarray:
        mass = np.exp(values @ factors)
        return values.T @ (shares(mass) - shares(mass * gain))

    return _scaled(start, _descend(gradient, len(start), len(lists)))


def fit_chance(items: Sequence[Signals], right: Sequence[bool], start: Signals) -> dict[str, float]:
    """Logistic regression."""
    values, truth = _weighted(items, start), np.array(right)
    bias = 0.0

    def gradient(factors: np.ndarray) -> np.ndarray:
        nonlocal bias
        for _ in range(3):
            errors = 1 / (1 + np.exp(-values @ factors - bias)) - truth
            bias -= 4 * errors.mean()
        return (values - values.mean(axis=0)).T @ errors

    return _scaled(start, _descend(gradient, len(start), len(items))) | {"bias": round(float(bias), 2)}


def _weighted(items: Sequence[Signals], start: Signals) -> np.ndarray:
    return np.array([[item.get(name, 0.0) * weight for name, weight in start.items()] for item in items])


def _descend(gradient: Callable[[np.ndarray], np.ndarray], size: int, examples: int) -> np.ndarray:
    """What to multiply each starting weight by, found by gradient descent with momentum."""
    factors, step = np.ones(size), np.zeros(size)
    for _ in range(300):
        step = 0.9 * step - 0.1 * (gradient(factors) + FIRMNESS * (factors - 1)) / examples
        factors = np.maximum(factors + step, 0)
    return factors


def _scaled(start: Signals, factors: np.ndarray) -> dict[str, float]:
    return {name: round(start[name] * float(factor), 2) for name, factor in zip(start, factors, strict=True)}
