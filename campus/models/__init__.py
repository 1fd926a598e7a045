from .academics import AcademicDate, Course, Program, Section
from .audit import AuditFinding
from .life import Aid, Event, Place
from .offices import Office, OfficeKind, Survey
from .people import Person
from .profile import Profile
from .records import Record
from .sources import Correction, Extraction, Import, Source, StaleDescriptions, Upload

KINDS: dict[str, type[Record]] = {
    model.kind: model for model in (Course, Program, Section, AcademicDate, Event, Place, Person, Aid)
}

__all__ = [
    "KINDS",
    "AcademicDate",
    "Aid",
    "AuditFinding",
    "Correction",
    "Course",
    "Event",
    "Extraction",
    "Import",
    "Office",
    "OfficeKind",
    "Person",
    "Place",
    "Profile",
    "Program",
    "Record",
    "Section",
    "Source",
    "StaleDescriptions",
    "Survey",
    "Upload",
]
