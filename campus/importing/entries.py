"""Catalog entries as catalogs print them: `ART/HIS 10 - Maps (3 cr.)`."""

import re

_SUBJECTS = r"[A-Za-z&]{2,8}(?: ?/ ?[A-Za-z&]{2,8}){0,5}"
_NUMBER = r"\d{1,5}[A-Za-z]{0,2}"
_CODES = rf"{_SUBJECTS}[ -]?{_NUMBER}(?: ?(?:[/,;&]|and) ?(?:{_SUBJECTS}[ -]?)?{_NUMBER}){{0,5}}"
CODES = re.compile(_CODES)
CODE_AND_TITLE = re.compile(rf"(?s)({_CODES})(?: [-–—] |: |\. | (?=[A-Z][a-z]))(.+)")
UNITS_IN_TITLE = re.compile(
    r"(?i) ?\((\d{1,2}(?:\.\d)?(?: ?- ?\d{1,2})?)(?: (?:cr|unit|hr|hour)[a-z .]*)?\)\.?$"
)


def one_row_a_course(cells: dict[str, str]) -> list[dict[str, str]]:
    """A catalog entry may stand whole in one cell, and be for several codes: `ART/HIS 10`, `BIO 1, 2`."""
    cells = dict(cells)
    code, title = cells["code"], cells.get("title", "")
    if entry := CODE_AND_TITLE.fullmatch(code):
        code, title = entry[1], title or entry[2]
    if "\n" in title and not cells.get("description"):
        title, _, cells["description"] = title.partition("\n")
    if units := UNITS_IN_TITLE.search(title.strip()[:300]):
        title, cells["units"] = title.strip()[: units.start()], cells.get("units") or units[1]
    codes, subjects = [], ""
    for named, number in re.findall(rf"(?:(?!and\b)\b({_SUBJECTS})[ -]?)?({_NUMBER})", code[:200]):
        subjects = named or subjects
        codes += [f"{subject.strip()} {number}" for subject in subjects.split("/")]
    several = CODES.fullmatch(code) and len(codes) > 1
    return [cells | {"code": each, "title": title} for each in (codes if several else [code])]
