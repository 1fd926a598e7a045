"""A small campus with the traps of a real one: look-alike units, old terms and special audiences."""

from django.utils import timezone

from campus.offices.survey import survey
from corpus import embedding
from corpus.ingest import ingest
from corpus.models import Origin
from corpus.page import Page

today = timezone.now()
YEAR = today.year - (today.month < 8)
THIS_YEAR, LAST_YEAR = (f"{first}–{(first + 1) % 100}" for first in (YEAR, YEAR - 1))

# By unit, then by page; "" is the unit's home page.
PAGES = {
    "records": {
        "": "# Office of the Registrar\n\nWe keep your academic record.\n\nAlder Hall, Room 110\n\n"
        "Phone: (555) 201-4400\n\nFax: (555) 201-4499\n\nregistrar@larkfield.edu\n\n"
        "Office hours: Monday - Friday, 8 am - 5 pm",
        "/majors": "# Majors and minors\n\n## Double majors\n\nYou may declare a second major if you can "
        "finish both within 150 units.",
        "/transcripts": "# Transcripts\n\nAn official transcript costs $9. Order it in the student portal.",
        "/newstudents/registration": "# Registration\n\nRegister for classes in the student portal, "
        "from your appointment time onwards.",
    },
    "aid": {
        "": "# Financial Aid\n\nCall (555) 201-7300 or write to aid@larkfield.edu.",
        "/fafsa": f"# FAFSA\n\nThe priority deadline for the {LAST_YEAR} FAFSA was April 9.\n\n"
        f"The priority deadline for the {THIS_YEAR} FAFSA is March 3.",
        "/loans": "# Loans\n\nFederal loans are paid out ten days before classes begin.",
    },
    "bursar": {
        "": "# Bursar\n\nWe send your bill and take your payments.",
        "/past-due": "# Past-due accounts\n\nThe late payment fee is $35.",
        "/tuition": f"# Undergraduate tuition {THIS_YEAR}\n\nFull-time tuition is $4,120 a semester.",
        "/tuition-last-year": f"# Undergraduate tuition {LAST_YEAR}\n\nTuition is $3,870 a semester.",
        "/graduate-tuition": f"# Graduate tuition {THIS_YEAR}\n\nFull-time tuition is $5,260 a semester.",
        "/summer-tuition": "# Summer tuition\n\nTuition is $410 a unit.",
    },
    "health": {
        "": "# Student Health Services\n\nThe clinic treats enrolled students. Call (555) 201-9100.",
        "/immunizations": "# Immunization requirements\n\nAll students must show proof of the measles and "
        "hepatitis B vaccines.",
    },
    "voyagers": {
        "": "# Voyagers Travel Program\n\nWe send volunteers overseas each year.",
        "/vaccines": "# Required vaccines\n\nThe required vaccines are yellow fever and typhoid.",
    },
    "geology": {
        "": "# Department of Geology\n\nWe study rocks, water and time.",
        "/double-major": "# Can I double major?\n\nYou can double major only with the chair's signature.",
        "/advising": "# Advising\n\nGeology majors meet an advisor each spring.",
    },
    "parking": {
        "": "# Parking Services\n\nWe look after the lots and garages.",
        "/permits": "# Permits\n\nA student parking permit costs $164 a semester.",
        "/employee-permits": "# Employee permits\n\nA parking permit costs $48 a month.",
    },
    "news": {
        "": "# Larkfield News\n\nStories from around campus.",
        "/2019/05/parking": "# Parking permit cost rises\n\nMay 2, 2019\n\nA permit now costs $120.",
    },
}


def address(unit, page="", subdomains=False):
    return f"https://{unit}.larkfield.edu{page}" if subdomains else f"https://www.larkfield.edu/{unit}{page}"


def load(subdomains=False, more=None):
    units = {unit: PAGES.get(unit, {}) | (more or {}).get(unit, {}) for unit in PAGES | (more or {})}
    menu = "\n".join(
        f"* [{units[unit][''].split(chr(10))[0][2:]}]({address(unit, '', subdomains)})" for unit in units
    )
    pages = [Page(f"# Larkfield University\n\nWelcome to campus.\n\n{menu}", "https://www.larkfield.edu/")]
    for unit, of_unit in units.items():
        pages += [Page(text, address(unit, page, subdomains)) for page, text in of_unit.items()]
    ingest(pages, Origin.CORPUS)
    survey()
    embedding.embed_pending()
