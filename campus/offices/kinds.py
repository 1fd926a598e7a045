"""What US campuses call each kind of office, and the other kinds of unit."""

import re

from campus.models import OfficeKind as Kind

# What the office is called, and what its pages are about. Words may be joined, as they are in addresses.
_WORDS = {
    Kind.ADMISSIONS: (
        "(?:undergraduate )?admissions?(?: (?:and )?(?:recruitment|outreach))?",
        "freshm[ae]n|admitted|applicant",
    ),
    Kind.REGISTRAR: (
        "registrars?|registration (?:and )?records|records (?:and )?registration",
        "transcripts?|registration|diplomas?|ferpa",
    ),
    Kind.FINANCIAL_AID: (
        "fin(?:ancial)? aid(?: (?:and )?scholarships)?|scholarships(?: (?:and )?financial aid)?",
        "fafsa|loans?|work study|aid",
    ),
    Kind.BILLING: (
        r"bursars?|cashier\w*|billing|student (?:account\w*(?: (?:and )?cashiering)?"
        "|business|financial services)",
        "payments?|refunds?|1098|tuition",
    ),
    Kind.GRADUATE: ("grad(?:uate)? (?:studies|college|school|division|education)", "thesis|dissertation"),
    Kind.INTERNATIONAL: (
        "international(?: students?)?(?: (?:and )?scholars?)?|isss",
        "[fj] 1|visas?|i 20|sevis|cpt|opt",
    ),
    Kind.STUDY_ABROAD: ("(?:study|education|learning) abroad", "abroad"),
    Kind.HOUSING: (
        r"housing(?: (?:and )?(?:residen\w+(?: (?:life|education))?|dining))?|res(?:iden\w+)? life",
        "halls?|residents?|move in|roommates?",
    ),
    Kind.DINING: ("dining|food services?", "meal plans?|menus?|catering"),
    Kind.PARKING: (
        r"parking(?: (?:and )?trans\w+)?|transportation(?: (?:and )?parking)?",
        "permits?|citations?",
    ),
    Kind.ID_CARD: ("id(?: cards?)?|(?:one|campus) card|card (?:office|services)", "id card|lost card"),
    Kind.BOOKSTORE: ("book store|campus store", "textbooks?"),
    Kind.HEALTH: (
        "health(?: (?:and )?wellness| insurance| benefit)?|wellness",
        "immunizations?|pharmacy|clinics?|insurance",
    ),
    Kind.COUNSELING: (
        r"counsell?ing(?: (?:and )?(?:psycholog\w+|mental health|wellness))?|caps",
        "therapy|crisis",
    ),
    Kind.DISABILITY: (
        r"disabilit(?:y|ies)(?: access)?|with disabilities|accessib\w+ (?:resources?|education)",
        "accommodations?|note tak\\w+",
    ),
    Kind.BASIC_NEEDS: ("basic needs|food pantry", r"\w*pantry|food|basic needs|emergency (?:grant|housing)"),
    Kind.CHILDCARE: ("child (?:care|development center)|childrens center", "preschool"),
    Kind.POLICE: ("police|(?:public|campus) safety", "crimes?|patrol"),
    Kind.TITLE_IX: (
        "title (?:ix|9)|sexual misconduct|civil rights|equity (?:and )?(?:compliance|access)"
        "|access (?:and )?equity|(?:of|institutional) equity",
        "title ix|harassment|discrimination",
    ),
    Kind.CONDUCT: (
        "dean of students|student conduct(?: (?:and )?integrity)?|community standards",
        "conduct|integrity",
    ),
    Kind.ADVISING: ("advising|advisement", "advisors?"),
    Kind.TUTORING: (
        "tutoring|writing center|learning (?:resource|support|assistance|center|commons)"
        "|academic (?:success|support)",
        "tutoring|tutors?",
    ),
    Kind.TESTING: ("testing", "placement|proctoring"),
    Kind.ORIENTATION: ("(?:new student )?orientation", "orientation"),
    Kind.HONORS: ("honors(?: college)?", "honors"),
    Kind.LIBRARY: ("librar(?:y|ies)", "borrow\\w*|interlibrary|study rooms?"),
    Kind.IT: (
        "o?its?|information technology|technology (?:services|solutions|help)|help desk"
        "|computing(?: (?:and )?communications)?",
        "wi fi|wireless|passwords?|vpn|software",
    ),
    Kind.CAREER: ("career(?: development)?|student employment", "resumes?|career fairs?|interview\\w*"),
    Kind.VETERANS: ("(?:military (?:and )?)?veterans?(?: (?:and )?military)?", "gi bill|va"),
    Kind.RECREATION: (r"rec(?:reation\w*)?(?: sports)?", "intramurals?|fitness|aquatics"),
    Kind.STUDENT_LIFE: (
        "student (?:life|involvement|activities|engagement|organizations|union)"
        "|involvement|associated students",
        "clubs|organizations?|greek",
    ),
    Kind.COMMENCEMENT: ("commencement", "gown|regalia|ceremon\\w+"),
    Kind.ALUMNI: ("alumni(?: association| relations| engagement)?", "reunions?"),
}


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words.replace(' ', ' ?')})(?:\b|(?=services|center|office))")


OFFICE_NAMES: dict[str, re.Pattern[str]] = {kind: _pattern(names) for kind, (names, _) in _WORDS.items()}
OFFICE_TOPICS: dict[str, re.Pattern[str]] = {kind: _pattern(topics) for kind, (_, topics) in _WORDS.items()}
# These can name a whole office, but are as often one service of it, with a place and phone of its own.
SERVICES = _pattern("pantry|writing|employment|union|insurance|dean|transportation|associated")

# An office's name may hold these beside the words for its kind, and still be the whole campus's.
GENERIC = frozenset(
    """about academic affairs and at campus center centre department division for home of office our page
    program programs resource resources service services student students the to university welcome""".split()
)
ACADEMIC = re.compile(r"\b(college|school|department|dept|faculty|lab|laboratory|majors?|b[as]|m[as])\b")
CAMPUS_WIDE = re.compile(
    r"\b(catalog\w*|bulletin|policies|provost|calendar|enrollment|one ?stop|(current|prospective) students?"
    r"|student (affairs|success|services|gateway|handbook)|academic (affairs|programs|resources)"
    r"|campus life)\b"
)
NEWS = re.compile(r"\b(news(room)?|today|magazine|blog|gallery|senate|stories)\b")
UNIT_WORD = re.compile(
    r"\b(college|school|department|office|cent(er|re)|institute|program|services|division|laboratory|lab)\b"
)
