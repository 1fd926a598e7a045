"""Fits what asks for a person and what a closure bears on, and checks both.

python -m benchmarks.fit_resemblance
"""

import random
import tomllib
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import benchmarks.running  # noqa: F401
from chat import meaning
from chat.answering.notices import bears_on
from chat.question import Part
from chat.standards.signals import texts_of
from chat.standards.standard import standards
from chat.understanding.resemblance import WEIGHTS, resembles
from helpdesk.models import Notice

LABELLED = Path(__file__).with_name("labelled")
# A written example counts for this many of the standard questions' wordings.
WEIGHT = 8
SURELY_ALIKE = 0.75
# Toward showing a closure, in log odds.
LEANING = 1.0


def vectors(texts):
    return np.array([meaning.vector(text) for text in texts])


def fit(like, unlike, others=(), leaning=0.0):
    """`others` are taken for unlike, except those that all but repeat an example."""
    yes, no = vectors(like), vectors(unlike)
    rest = vectors(others).reshape(-1, yes.shape[1])
    rest = rest[(rest @ yes.T).max(axis=1) < SURELY_ALIKE]
    labels = [True] * len(yes) + [False] * (len(no) + len(rest))
    weights = [WEIGHT] * (len(yes) + len(no)) + [1] * len(rest)
    model = LogisticRegression(C=3, max_iter=500).fit(np.vstack([yes, no, rest]), labels, weights)
    return np.append(model.coef_[0], model.intercept_ + leaning).astype("float32")


def varied(person):
    chance = random.Random(0)
    for text in person["like"]:
        yield from (text, chance.choice(person["before"]) + text)
        yield from (text + ending for ending in chance.sample(person["after"], 2))


def wordings(wanted):
    return [text for standard in standards().values() if wanted(standard) for text in texts_of(standard)]


def report(name, outcomes):
    wrong = [text for text, right in outcomes if not right]
    print(f"{name}: {len(outcomes) - len(wrong)} of {len(outcomes)}", *wrong, sep="\n    ")


def bearing(notices, side):
    for notice in notices:
        for text in notice[side]:
            found = bears_on(Notice(text=notice["text"]), Part(typed=text, said=text, text=text), False)
            yield text, found == (side == "bears_on")


def main():
    person, closure, visit = tomllib.loads((LABELLED / "resemblance.toml").read_text("utf-8")).values()
    hours = wordings(lambda standard: standard.fact == "hours")
    np.savez(
        WEIGHTS,
        person=fit(list(varied(person)), person["unlike"], wordings(bool)),
        closure=fit(**closure),
        visit=fit(
            visit["like"] + hours,
            visit["unlike"],
            wordings(lambda standard: standard.fact != "hours"),
            LEANING,
        ),
    )
    checks = tomllib.loads((LABELLED / "resemblance-checks.toml").read_text("utf-8"))
    report("Asks for a person", [(text, resembles(text, "person")) for text in checks["asks_for_a_person"]])
    report("Only looks so", [(text, not resembles(text, "person")) for text in checks["does_not"]])
    report("A notice leads", list(bearing(checks["notice"], "bears_on")))
    report("A notice stays out", list(bearing(checks["notice"], "does_not")))


if __name__ == "__main__":
    main()
