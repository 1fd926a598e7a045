"""The made-up campus with more of its offices' pages, and departments whose pages look like them."""

from tests import made_up_campus
from tests.made_up_campus import LAST_YEAR, THIS_YEAR

OFFICES = {
    "records": {
        "/drop": "# Dropping and withdrawing\n\nDrop a course in the student portal during the first twelve "
        "days of a semester.\n\n## Withdrawal\n\nAfter that a course gets a W. You may have at most five Ws.",
        "/graduation": "# Applying to graduate\n\nFile the application for graduation in the student portal "
        "two semesters ahead. The graduation fee is $62.",
        "/repeats": "# Repeating a course\n\nGrade forgiveness replaces a grade of C- or lower, for up to "
        "14 units.",
        "/change-of-major": "# Change of major\n\nSubmit the Major Change eForm. You need a GPA of 2.2.",
    },
    "aid": {
        "/scholarships": "# Scholarships\n\nApply for every university scholarship with one application, "
        "in LarkAwards, by February 11.",
        "/progress": "# Satisfactory academic progress\n\nTo keep financial aid you must have a 2.0 GPA and "
        "complete 67% of your units.",
    },
    "bursar": {
        "/installments": "# Installment payment plan\n\nPay your tuition in four installments. The plan's "
        "fee is $28.",
        "/refunds": "# Refunds\n\nRefunds are sent by direct deposit within six business days.",
    },
    "parking": {
        "/citations": "# Citations\n\nAppeal a parking citation online within 17 days.",
        "/visitors": "# Visitor parking\n\nA daily permit for a visitor costs $7 at any pay station.",
    },
    "housing": {
        "": "# University Housing\n\nWe run six residence halls. Call (555) 201-6200.",
        "/repairs": "# Maintenance requests\n\nReport a broken heater, light or lock in your room with a "
        "work order in FixIt.",
        "/rates": f"# Room rates {THIS_YEAR}\n\nA double room in a residence hall costs $3,480 a semester.",
        "/earlier-rates": f"# Room rates {LAST_YEAR}\n\nA double room costs $3,310 a semester.",
    },
    "admissions": {
        "": "# Office of Admissions\n\nWe welcome new students. Call (555) 201-3000.",
        "/freshman": "# First-year applicants\n\nThe application deadline is December 6. The application "
        "fee is $55.",
        "/transfer": "# Transfer applicants\n\nThe application deadline is January 19. You need 54 units.",
        "/international": "# International applicants\n\nThe application deadline is October 23.",
    },
    "camps": {
        "": "# Young Larks Summer Camp\n\nA week on campus for children aged 10 to 14.",
        "/dorms": "# Dorm problems\n\nIf the heater in your dorm is broken, tell your camp counselor.",
        "/refunds": "# How do I get a refund?\n\nCamp fees are refunded by check in September.",
    },
}
DEPARTMENTS = "chemistry history music nursing physics sociology theatre economics linguistics".split()


def _department(name, number):
    return {
        "": f"# Department of {name.title()}\n\nOur faculty teach and study {name}.",
        "/awards": f"# How do I apply for scholarships?\n\nApply for {name} scholarships by April {number}.",
        "/graduating": f"# How do I apply to graduate?\n\nTo apply to graduate, see the {name} advisor.",
        "/switching": f"# How do I change my major?\n\nA change to {name} needs a 3.{number} GPA.",
        "/dropping": f"# How do I drop a class?\n\nTo drop a {name} lab class, return locker key {number}.",
    }


def load():
    departments = {name: _department(name, number) for number, name in enumerate(DEPARTMENTS, 1)}
    made_up_campus.load(more=OFFICES | departments)
