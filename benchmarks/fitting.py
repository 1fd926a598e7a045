"""Two small models, whose weights keep the signs that they are given."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

Signals = Mapping[str, float]
Signs = Mapping[str, int]

# It keeps a few examples from deciding a weight.
RIDGE = 4.0


def signs(helping: str, harming: str) -> Signs:
    return dict.fromkeys(helping.split(), 1) | dict.fromkeys(harming.split(), -1)


def fit_order(lists: Sequence[tuple[Sequence[Signals], Sequence[float]]], signed: Signs) -> dict[str, float]:
    """Weights whose softmax over each list puts the most on the items with a gain."""
    lists = [(items, gains) for items, gains in lists if any(gains)]
    values, spread, _ = _standardised([item for items, _ in lists for item in items], signed)
    gain = np.concatenate([gains for _, gains in lists])
    sizes = [len(gains) for _, gains in lists]
    starts = np.cumsum([0, *sizes[:-1]])

    def shares(mass: np.ndarray) -> np.ndarray:
        return mass / np.repeat(np.add.reduceat(mass, starts), sizes)

    def gradient(weights: np.ndarray) -> np.ndarray:
        mass = np.exp(values @ weights)
        return values.T @ (shares(mass) - shares(mass * gain))

    return _named(list(signed), _descend(gradient, list(signed.values()), len(lists)) / spread)


def fit_chance(items: Sequence[Signals], right: Sequence[bool], signed: Signs) -> dict[str, float]:
    """Logistic regression."""
    values, spread, mean = _standardised(items, signed)
    values = np.column_stack([values, np.ones(len(values))])

    def gradient(weights: np.ndarray) -> np.ndarray:
        return values.T @ (1 / (1 + np.exp(-values @ weights)) - np.array(right))

    *weights, bias = _descend(gradient, [*signed.values(), 0], len(items))
    scaled = np.array(weights) / spread
    return _named([*signed, "bias"], np.append(scaled, bias - scaled @ mean))


def _standardised(items: Sequence[Signals], names: Signs) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    values = np.array([[item.get(name, 0.0) for name in names] for item in items], float)
    spread, mean = values.std(axis=0) + 1e-6, values.mean(axis=0)
    return (values - mean) / spread, spread, mean


def _descend(gradient: Callable[[np.ndarray], np.ndarray], signed: list[int], examples: int) -> np.ndarray:
    """Gradient descent with momentum. A weight that would take the wrong sign stays at 0."""
    weights, step = np.zeros(len(signed)), np.zeros(len(signed))
    for _ in range(250):
        step = 0.9 * step - 0.1 * (gradient(weights) + RIDGE * weights) / examples
        weights += step
        weights[weights * signed < 0] = 0
    return weights


def _named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}
