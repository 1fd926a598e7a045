"""The student offices: how to reach them, and when."""

from typing import Literal, get_args

from django.utils.translation import gettext_noop
from pydantic import Field

from campus.models import Office
from campus.offices.kinds import GENERIC, OFFICE_NAMES, SERVICES
from campus.offices.survey import FRONT_PAGE
from corpus.citing import Passage
from corpus.language.words import STOP_WORDS, any_of, folded, word_set, words
from corpus.markup import escape
from corpus.scope import Scope, documents_below

from .base import LookUp, ToolArguments
from .findings import Finding, Json, Statement, found, label_of, labelled, record_card

Detail = Literal["location", "phone", "email", "hours"]
ASKED = {
    "email": any_of("e ?mail(?: address)?"),
    "location": any_of("wheres|where (?:is|are|(?:can|do) i find)|locat(?:ed|ion)|address|building|room"),
    "phone": any_of("phone|number|call"),
    "hours": any_of("hours|open|closes?|time"),
}
ANY_DETAIL = any_of("contact|reach|in touch")
FILLER = (STOP_WORDS | word_set("find get info information theirs")) - {"it", "where"}


class Arguments(ToolArguments):
    name: str = Field(
        min_length=1, max_length=200, description="Such as registrar, financial aid or housing."
    )
    details: list[Detail] = Field(
        default_factory=list, max_length=4, description="All of them, if none is given."
    )


def named(name: str) -> Office | None:
    """By its own name, its initials, or a usual name of its kind, with no other word."""
    said = set(words(name)) - GENERIC
    for office in Office.objects.in_use() if said else ():
        own = [word for word in words(office.name) if word not in ("of", "and", "the", "for")]
        usual = OFFICE_NAMES.get(office.kind)
        rest = set((usual.sub(" ", folded(name)) if usual else folded(name)).split()) - GENERIC
        is_usual = rest != said and rest <= set(own) and bool(said & set(own) or len(office.keys) < 2)
        is_a_service = not set(SERVICES.findall(folded(name))) <= set(own)
        if (is_usual and not is_a_service) or said in (
            set(own) - GENERIC,
            {"".join(word[0] for word in own)},
        ):
            return office
    return None


def office_details(question: str) -> Json | None:
    """The look-up's arguments, for a question that has only a name and the details that it wants."""
    said = folded(question)
    details = []
    for detail, pattern in ASKED.items():
        said, times = pattern.subn(" ", said)
        details += [detail] * bool(times)
    said, wants_any = ANY_DETAIL.subn(" ", said)
    name = " ".join(word for word in said.split() if word not in FILLER)
    return {"name": name[:200], "details": details} if name and (details or wants_any) else None


def how_to_reach(office: Office) -> str:
    """Its name, linked, with its phone and e-mail, as Markdown."""
    name = f"[{escape(office.name)}](<{office.url}>)" if office.url else escape(office.name)
    contacts = ", ".join(map(escape, filter(None, [office.phone, office.email])))
    return f"{name}: {contacts}" if contacts else name


def _find(arguments: Arguments) -> Finding | None:
    if not (office := named(arguments.name)):
        return None
    fields = {name: value for name in get_args(Detail) if (value := getattr(office, name))}
    if not fields or not fields.keys() >= set(arguments.details):
        return None
    asked = [name for name in fields if name in arguments.details] or list(fields)
    lines = [Statement(f"**{escape(office.name)}**")]
    lines += [
        Statement(f"- {label_of(name)}: {escape(fields[name])}", [_source(office, name)]) for name in asked
    ]
    data = {"office": {"name": office.name, "kind": office.kind, "url": office.url, **fields}}
    return found(data, lines, [record_card("Office", office.name, fields, office.url)])


def _source(office: Office, detail: str) -> Passage:
    """The page that says it, or the office's home page."""
    value = getattr(office, detail)
    saying = (
        documents_below(office.keys).filter(source__contains=value[:20]).values_list("key", "url", "title")
    )
    nearest = min(saying, key=lambda page: (not FRONT_PAGE.search(page[0]), len(page[0])), default=None)
    url, title = nearest[1:] if nearest else (office.url, office.name)
    text = f"{office.name}\n{labelled({detail: value})}"
    return Passage(title, text, url, office.updated_at, scope=Scope(office.name))


FIND = LookUp(
    "find_office",
    "A student office, such as the registrar or financial aid: where it is, its phone, e-mail and hours.",
    Arguments,
    _find,
    model=Office,
    activity=gettext_noop("Finding the office"),
    search_for="contact",
)
