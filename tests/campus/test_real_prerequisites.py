import re
from itertools import product
from pathlib import Path

from campus.prerequisites import Unclear, evaluate, leaves, parse

from .catalogs import random_sample, texts_naming_a_course

LINES = Path(__file__).with_name("prerequisite_labels.txt").read_text().splitlines()
LABELS = dict(line.split(": ") for line in LINES if not line.startswith("#"))


def wrong_answers(tree, label):
    """The transcripts, of all possible, for which the tree says yes or no and a fair reading differs."""
    codes = sorted(set(re.findall(r"[A-Z]+\d+[A-Z]*", label)))
    readings = [
        compile(label.replace("?", other), "label", "eval") for label in label.split(" / ") for other in "01"
    ]
    for taken in product([False, True], repeat=len(codes)):
        transcript = dict(zip(codes, taken, strict=True))
        answer = evaluate(tree, filter(transcript.get, codes)).eligible
        names = {**transcript, "at_least": lambda count, *courses: sum(courses) >= count}
        if answer != "unknown" and any(
            bool(eval(reading, names)) != (answer == "yes") for reading in readings
        ):
            yield transcript


def test_the_check_notices_a_wrong_tree():
    assert any(wrong_answers(parse("CS 1 or CS 2"), "CS1 & CS2"))
    assert any(wrong_answers(parse("CS 1"), "CS1 | ?"))


def test_no_tree_of_the_labelled_sample_gives_a_wrong_yes_or_no(shared_data):
    sample = random_sample(shared_data)
    assert sample.keys() == LABELS.keys()
    assert [name for name, text in sample.items() if any(wrong_answers(parse(text), LABELS[name]))] == []


def test_nine_in_ten_ucsc_texts_leave_no_course_in_unclear_text(shared_data):
    trees = [parse(text) for text in texts_naming_a_course(shared_data)["ucsc"].values()]
    unclear = [
        tree for tree in trees if any(isinstance(leaf, Unclear) and leaf.codes for leaf in leaves(tree))
    ]
    assert len(unclear) <= 0.1 * len(trees)
