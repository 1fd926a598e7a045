"""The prerequisite texts of the real catalogs, by course."""

import csv
import html
import json
import random
import re

from campus.prerequisites.clauses import codes_in

SAMPLE_SIZES = {"ucsc": 60, "cpp": 20, "unc": 20}


def texts_naming_a_course(data):
    with (data / "catalogs/ucsc.csv").open(encoding="utf-8") as file:
        ucsc = {row["code"]: row["prerequisites"] for row in csv.DictReader(file)}
    cpp = {
        row["code"]: row["prerequisites"] for row in json.loads((data / "catalogs/cpp-cs.json").read_bytes())
    }
    unc = {}
    for block in (data / "html/courseleaf-unc-comp.html").read_text("cp1252").split('"courseblocktitle"')[1:]:
        words = " ".join(html.unescape(re.sub(r"<[^>]*>", "", block)).split())
        if found := re.search(r"(COMP \w+).*?Requisites: (.*?)(?:Gen Ed|Grading|Repeat)", words):
            unc[found[1]] = found[2]
    catalogs = {"ucsc": ucsc, "cpp": cpp, "unc": unc}
    return {
        name: {c: text for c, text in texts.items() if codes_in(text)} for name, texts in catalogs.items()
    }


def random_sample(data):
    catalogs, chance = texts_naming_a_course(data), random.Random(0)
    return {
        f"{name} {code}": catalogs[name][code]
        for name, size in SAMPLE_SIZES.items()
        for code in sorted(chance.sample(sorted(catalogs[name]), size))
    }


def as_published(path):
    """The CourseLeaf pages declare UTF-8, and whoever collected them saved them in Windows-1252."""
    return path.read_text("cp1252").encode() if path.name.startswith("courseleaf") else path.read_bytes()
