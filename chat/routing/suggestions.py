"""Follow-up questions that the records can answer."""

from campus.lookups.catalog import Catalog
from campus.lookups.indexes import Facts
from campus.lookups.schedule import Schedule
from chat.tools import Call


def suggestions(call: Call, facts: Facts) -> list[str]:
    data, asked = call.result.data, call.arguments.get("detail")
    offers = {}
    for course in data.get("courses", [])[:1]:
        code = course["code"]
        told = call.tool != "find_courses" and asked != "units"
        offers = {
            f"What are the prerequisites for {code}?": "prerequisites" in course and not told,
            f"Trace the prerequisite chain for {code}": "prerequisites" in course
            and call.tool != "trace_prerequisites",
            f"Who teaches {code}?": code in facts[Schedule].codes,
            f"What does {code} unlock?": code in facts[Catalog].unlocks,
        }
    for person in data.get("people", [])[:1] if asked else []:
        name = person["name"].partition(",")[0]
        offers = {
            f"When are the office hours of {name}?": "office_hours" in person and asked != "office_hours",
            f"What is the email of {name}?": "email" in person and asked != "email",
        }
    return [question for question, answerable in offers.items() if answerable][:3]
