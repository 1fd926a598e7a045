"""The question sets, and the two small models that are fitted to them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from analytics.evaluation.questions import ALARMS, Question, read_questions
from benchmarks.questions import FOLDER

Signals = Mapping[str, float]

SETS = ("cpp", "cpp-fresh", "cpp-common")


class Labelled(Question):
    set: str
    held_out: bool


def questions() -> list[Labelled]:
    """Every other question of each set is held out: no weight is fitted to it."""
    return [
        Labelled(**question.model_dump(), set=name, held_out=n % 2 == 1)
        for name in SETS
        for n, question in enumerate(read_questions((FOLDER / f"{name}.jsonl").read_bytes()))
        if question.kind not in ALARMS
    ]


def report(label: str, marked: list[tuple[Labelled, dict[str, float]]]) -> None:
    """One line for each half of each set, with the mean of each mark."""
    for name in SETS:
        for held_out in (False, True):
            rows = [marks for q, marks in marked if (q.set, q.held_out) == (name, held_out)]
            figures = {key: np.mean([r[key] for r in rows if key in r]) for marks in rows for key in marks}
            line = " ".join(f"{key}={value:.3f}" for key, value in sorted(figures.items()))
            print(f"{label:22}{name:11}{'held out' if held_out else 'fitted':9}{line}")


def fit_order(
    lists: Sequence[tuple[Sequence[Signals], Sequence[float]]], names: Sequence[str]
) -> dict[str, float]:
    """Weights whose softmax over each list puts the most on the items with a gain."""
    lists = [(items, gains) for items, gains in lists if any(gains)]
    values, spread, _ = _standardised([item for items, _ in lists for item in items], names)
    gain = np.concatenate([gains for _, gains in lists])
    sizes = [len(gains) for _, gains in lists]
    starts = np.cumsum([0, *sizes[:-1]])

    def shares(mass: np.ndarray) -> np.ndarray:
        return mass / np.repeat(np.add.reduceat(mass, starts), sizes)

    def gradient(weights: np.ndarray) -> np.ndarray:
        mass = np.exp(values @ weights)
        return values.T @ (shares(mass) - shares(mass * gain))

    return _named(names, _descend(gradient, len(names), len(lists)) / spread)


def fit_chance(items: Sequence[Signals], right: Sequence[bool], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression."""
    values, spread, mean = _standardised(items, names)
    values = np.column_stack([values, np.ones(len(values))])

    def gradient(weights: np.ndarray) -> np.ndarray:
        return values.T @ (1 / (1 + np.exp(-values @ weights)) - np.array(right))

    *weights, bias = _descend(gradient, len(names) + 1, len(items))
    scaled = np.array(weights) / spread
    return _named([*names, "bias"], np.append(scaled, bias - scaled @ mean))


def _standardised(
    items: Sequence[Signals], names: Sequence[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    values = np.array([[item.get(name, 0.0) for name in names] for item in items], float)
    spread, mean = values.std(axis=0) + 1e-6, values.mean(axis=0)
    return (values - mean) / spread, spread, mean


def _descend(gradient: Callable[[np.ndarray], np.ndarray], size: int, examples: int) -> np.ndarray:
    """Gradient descent with momentum, and a ridge penalty that keeps few examples from deciding a weight."""
    weights, step, ridge = np.zeros(size), np.zeros(size), 4.0
    for _ in range(400):
        step = 0.9 * step - 0.1 * (gradient(weights) + ridge * weights) / examples
        weights += step
    return weights


def _named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
