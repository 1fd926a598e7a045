"""The phrases that catalogs write prerequisites in."""

import re


def _phrase(pattern: str) -> re.Pattern[str]:
    """A space in the pattern also matches the no-break space that holds a phrase together."""
    return re.compile(pattern.replace(" ", r"\s"), re.IGNORECASE)


_NOT_SUBJECTS = "AND|OR|OF|IN|GPA|GE|SAT|ACT|AP|IB|GRE|GMAT|TOEFL|IELTS|ALEKS|CLEP|FALL|AREA|LEVEL"
_NUMBER = r"\d{1,5}[A-Z]{0,3}(?![\w%+]|\.\d|-\d)"
COURSE = re.compile(rf"\b(?!(?:{_NOT_SUBJECTS})[\s\d-])[A-Z][A-Z&]{{1,7}}[ -]?{_NUMBER}|\b\d\d-?\d{{3}}\b")
# "MATH 231, 241 or 242": the numbers share the subject.
BARE_NUMBER = re.compile(
    rf"(\b(?!(?:{_NOT_SUBJECTS}) )([A-Z][A-Z&]{{1,7}}) ?{_NUMBER}(?:[,;] ?| )(?:(?:and|or) )?)"
    rf"({_NUMBER})(?! or (?:higher|more|better|above))(?=[,;.)]| \(| and | or | with | is | are |$)"
)
LAB_PAIR = re.compile(r"\b([A-Z&]{2,8}) ?(\d+[A-Z]?)(?: and \1 ?\2L| ?/ ?(?:(?:\1 ?)?\2)?L)\b")

NONE = _phrase(r"(?:none|n/?a|no prerequisites?)\W*|\W*")
LABEL = _phrase(r"^(?:requisites: )?pre-?req(?:uisite)?(?:s|\(s\))?\.? ?[:,] ?")
COREQUISITE_LABEL = _phrase(r"(?<!or)[,;]? (?=(?:pre-? or )?co-?req(?:uisite)?(?:s|\(s\))?\.? ?[:,])")
SENTENCE_END = re.compile(r"(?<!\.[a-z])(?<!\b[A-Z]\.[A-Z])(?<![Rr]eq)\.(?: (?=[A-Z(]|(?:or|and) )|$)")
# Phrases whose "and" or "or" joins nothing that matters.
_STANDING = r"(?:first-year|freshm[ae]n|sophomores?|juniors?|seniors?|graduate)"
FIXED_PHRASE = _phrase(
    r" or (?:better|higher|above|greater|more)\b|\bwriting and composition|\bmajors? or minors?"
    r"|\b(?:previous|prior|credit|completion)(?: enrollment| credit)?(?: of| in| for)?,? or concurrent"
    r"|\bconcurrent(?: enrollment| registration)?(?: in)? or (?:previous|prior|credit|completion)"
    rf"|\bpre-? or co-?req|\b{_STANDING}(?:,? (?:or |and )?{_STANDING})+"
)

_GRADE = r"['\"“]?(?P<grade>(?-i:[A-D])[+-]?)['\"”]?(?: ?\(\d\.\d+\))?"
_AT_LEAST = (
    rf"(?:an? )?(?:minimum )?(?:grades? of (?:at least )?(?:an? )?)?{_GRADE}(?: grade)?"
    r"(?: or (?:better|higher|above))?"
)
GRADE_BEFORE = _phrase(
    rf"{_AT_LEAST} (?:is required )?in(?: (?:each of |all of )?the following)?(?P<list>:)? "
)
GRADE_AFTER = _phrase(rf" (?:(?:both |each |all )?with |\(){_AT_LEAST}\)?$")
GRADE_FOR_ALL = _phrase(rf"{_AT_LEAST} (?:is required(?: in .+)?|in .+ is required)")
_ENROLMENT = r"(?:enroll?ment|registration)"
EARLIER_OR_WITH = _phrase(
    rf"(?:(?:previous|prior|credit|completion)(?: enrollment| credit)?(?: of| in| for)?,? or concurrent"
    rf"(?: {_ENROLMENT})? (?:in|with)|concurrent(?: {_ENROLMENT})?(?: in)? or "
    rf"(?:previous|prior|credit|completion)(?: {_ENROLMENT}| completion| credit)? (?:in|for|of)"
    r"|(?:pre-? or )?co-?req(?:uisite)?(?:s|\(s\))?\.?:?) "
)
WITH = _phrase(
    rf"(?:(?:concurrent|simultaneous) {_ENROLMENT} (?:in|with)|must be taken concurrently with"
    r"|(?:students )?must (?:concurrently enroll|enroll concurrently|be concurrently enrolled) in) "
)
MAY_BE_CONCURRENT = _phrase(
    r" \((?:(?:which )?(?:may|can) be (?:taken )?concurrent(?:ly)?|or concurrent(?:ly| enrollment)?)\)$"
)
FILLER_BEFORE = _phrase(
    r"(?:(?:successful |prior |previous )?completion of|credit (?:in|for)|courses?|either|both) "
)
FILLER_AFTER = _phrase(r" (?:(?:is|are) )?required$")
OPENS_GROUP = _phrase(r"either ")

COUNTS = ["one", "two", "three", "four", "five"]
CHOICE = _phrase(
    rf"\b(?:(?:at least|any) )?(?P<count>{'|'.join(COUNTS)}) "
    r"(?:(?!units?|credits?|hours?|quarters?|semesters?|years?|and\b|or\b)[a-z/-]+ ){0,6}?"
    r"(?:from|of)(?: the following(?: courses)?)?:? "
)

ASIDE = _phrase(r"\((?:formerly|previously|(?:strongly )?(?:preferred|recommended)\))")
TITLE = re.compile(r" \(?[A-Z][a-z]+(?: (?:[A-Z][a-z]+|I+|of|to|for|in|the))*\)?$")
NOT_A_TITLE = _phrase(
    r"test|exam|placement|recommend|concurrent|only|major|minor|standing|consent|permission|grade"
)
ADVICE = _phrase(r"recom+end|\bhelpful|encouraged|\bprefer|a plus\b|a bonus|may benefit|^see |^formerly ")
DEMAND = _phrase(r"\bmust\b|(?<!not )\brequire[ds]\b|restricted|\bonly\b")
WAIVER = _phrase(
    r"waive|bypass|\bexceptions\b|lacking|in lieu|substitut|acceptable|exempt|who have not"
    r"|\b(?:may|can) (?:contact|petition|enroll)"
)
EXCEPTION = _phrase(
    r"\bexcept|unless|instead|alternativ|otherwise|suffic|\bwithout\b|\b(?:may|can) (?!not\b)"
)
EXCLUSION = _phrase(r"\b(?:cannot|may not|not open|no credit)\b")
HEDGE = _phrase(r"\b(?:not|no|if|must|whichever|depending|either|these|those|above)\b|:")
ABOUT_A_COURSE = _phrase(r"placement|eligib|test[- ]?out|equivalent|\bexam|\bseries\b")
CUT_SHORT = _phrase(r"(?:^|\b(?:of|the|by|with|in|for|to|from|per|an?|concurrent))$")
IN_DESCRIPTION = _phrase(r"\b(?:pre|co)-?req(?:uisite)?(?:s|\(s\))?\.?: ")
RESTRICTION = _phrase(
    r"\b(?:enroll?ment|admission|registration) (?:is )?(?:(?:restricted|limited) to (?!\d)|by |requires )"
    r"[^.]{1,300}"
    r"|\b(?:open only|restricted) to [^.]{0,200}(?:students|majors|juniors|seniors)"
    r"|\b(?:consent|permission|approval)(?: of [a-z ]{1,30}| is)? required"
    r"|\bstudents submit petition[^.]{0,100}"
)
CONSENT = _phrase(r"\b(?:consent|permission|approval)\b")
KINDS = {
    "consent": CONSENT,
    "placement": _phrase(r"placement|score|exam|test"),
    "major": _phrase(r"\b(?:major|minor)s?\b"),
    "standing": _phrase(rf"standing|\b{_STANDING}\b"),
}
