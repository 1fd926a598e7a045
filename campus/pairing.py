"""Which of the records that share an identity is which: the two meetings of a class, say."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from .models.records import Values

MOST_COMPARISONS = 2500


def paired(olds: Sequence[Values], news: Sequence[Values]) -> dict[int, int]:
    """For each old one that is still there, its place among the new: the unchanged, then the most alike."""
    if len(olds) == len(news) == 1:
        return {0: 0}
    places = defaultdict(list)
    for new, values in enumerate(news):
        places[fingerprint(values)].append(new)
    pairs = {old: same.pop() for old, values in enumerate(olds) if (same := places[fingerprint(values)])}
    old_left = [old for old in range(len(olds)) if old not in pairs]
    new_left = sorted(new for same in places.values() for new in same)
    if len(old_left) * len(new_left) > MOST_COMPARISONS:
        return pairs
    likeness = {
        (old, new): sum(value == news[new].get(name) for name, value in olds[old].items())
        for old, new in product(old_left, new_left)
    }
    while likeness:
        old, new = max(likeness, key=likeness.__getitem__)
        rivals = [likeness.pop(pair) for pair in list(likeness) if pair[0] == old or pair[1] == new]
        # Where some have come or gone, a tie does not say which.
        if len(old_left) == len(new_left) or rivals.count(max(rivals)) == 1:
            pairs[old] = new
    return pairs


def fingerprint(values: Values) -> str:
    return repr(sorted(values.items()))
