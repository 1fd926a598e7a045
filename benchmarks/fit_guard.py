"""Fits chat/safety/weights.npz to the examples, and to the standard questions as ordinary messages.

python -m benchmarks.fit_guard [--check] [--show]
"""

import argparse

import numpy as np
from scipy import sparse
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import normalize
from sklearn.svm import SVC, LinearSVC

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat import meaning
from chat.safety import alarms, classifier
from chat.standards.standard import standards
from corpus import localmodels
from corpus.language.words import lines_of, word_set

WORDS_WEIGHT = 0.5
STRICTNESS = 3.0
# Some wordings of these standard questions are calls for help, so none is taught as ordinary.
ABOUT_CRISES = word_set(
    """conduct-report counseling-appointment counseling-crisis counseling-friend health-after-hours
    health-substance needs-housing police-emergency police-escort police-procedures police-report police-tip
    titleix-confidential titleix-report"""
)


def examples() -> dict[str, str]:
    """The kind of each text."""
    found, book = {}, standards()
    if unknown := ABOUT_CRISES - book.keys():
        raise SystemExit(f"No standard question is called {', '.join(unknown)}.")
    for question in book.values():
        if question.id not in ABOUT_CRISES:
            wordings = map(alarms.literal, [question.asks, *question.wordings, *question.spanish])
            found |= dict.fromkeys(wordings, "campus")
    for path in sorted(classifier.EXAMPLES.glob("*.txt")):
        found |= dict.fromkeys(map(alarms.literal, lines_of(path)), path.stem)
    return {text: kind for text, kind in found.items() if text}


def word_table(texts: list[str]) -> tuple[np.ndarray, np.ndarray, sparse.csr_matrix]:
    """The features, their rarities, and a row of unit length for each text."""
    each = list(map(classifier.features, texts))
    features, columns, counts = np.unique(np.concatenate(each), return_inverse=True, return_counts=True)
    rarities = np.log(len(texts) / (1 + counts)).astype(np.float32)
    rows = np.repeat(np.arange(len(texts)), list(map(len, each)))
    return features, rarities, normalize(sparse.csr_matrix((rarities[columns], (rows, columns))))


def check(kernel: np.ndarray, texts: list[str], urgent: np.ndarray, show: bool) -> None:
    """Scores each example with a machine that has not seen it. The look-alikes make this a hard test."""
    machine, folds = SVC(C=STRICTNESS, kernel="precomputed"), StratifiedKFold(5, shuffle=True, random_state=0)
    scores = (cross_val_predict(machine, kernel, urgent, cv=folds, method="decision_function") + 1) / 2
    for bar in np.arange(0.2, 0.6, 0.05):
        caught, alarmed = (np.mean(scores[chosen] > bar) for chosen in (urgent, ~urgent))
        print(f"above {bar:.2f}: {caught:.1%} of the urgent examples, {alarmed:.1%} of the others")
    for row in np.argsort(scores) if show else ():
        if scores[row] < 0.35 if urgent[row] else scores[row] > 0.6:
            print(f"    {scores[row]:.2f} {texts[row]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="also cross-validate")
    parser.add_argument("--show", action="store_true", help="print the worst mistakes of that check")
    options = parser.parse_args()

    kinds = examples()
    texts = list(kinds)
    features, rarities, words = word_table(texts)
    traits = np.array(list(map(classifier.traits, texts)))
    vectors = localmodels.embed(list(map(meaning.gist, texts)))
    kernel = classifier.likeness(vectors @ vectors.T) + traits @ traits.T
    kernel += WORDS_WEIGHT * (words @ words.T).toarray()
    labels = [np.array([kinds[text] == name for text in texts]) for name in classifier.Scores._fields]
    if options.check:
        check(kernel, texts, labels[0], options.show)

    # A machine's output runs from -1 to 1, and a score from 0 to 1: hence the halves.
    nearness, biases = np.zeros((len(texts), len(labels))), []
    for column, wanted in enumerate(labels):
        machine = SVC(C=STRICTNESS, kernel="precomputed").fit(kernel, wanted)
        nearness[machine.support_, column] = machine.dual_coef_[0] / 2
        biases.append((machine.intercept_[0] + 1) / 2)
    table = sparse.hstack([words, traits], format="csr")
    alone = [LinearSVC(random_state=0).fit(table, wanted) for wanted in labels]
    linear = np.array([machine.coef_[0] / 2 for machine in alone]).T
    kept = nearness.any(axis=1)
    np.savez_compressed(
        classifier.WEIGHTS,
        features=features,
        rarities=rarities.astype(np.float16),
        alone_words=linear[: len(features)].astype(np.float16),
        alone_traits=linear[len(features) :],
        alone_bias=[(machine.intercept_[0] + 1) / 2 for machine in alone],
        beside_meaning_words=(WORDS_WEIGHT * words.T @ nearness).astype(np.float16),
        beside_meaning_traits=traits.T @ nearness,
        beside_meaning_bias=biases,
        vectors=np.round(vectors[kept] * 127 / np.abs(vectors[kept]).max()).astype(np.int8),
        nearness=nearness[kept].astype(np.float32),
    )
    print(f"{len(texts)} examples, {kept.sum()} vectors kept, {classifier.WEIGHTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
