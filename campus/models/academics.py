from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from campus import prerequisites as rules
from corpus.language.courses import normalise_code
from corpus.language.semesters import normalise_term

from .records import Record, RecordQuerySet, agree, folded

DAY_LETTERS = "MTWRFSU"
MOST_DAYS_MOVED = 45  # a date that is further off is another term's


class Course(Record):
    kind = "courses"
    together = (("prerequisites", "corequisites", "prerequisites_known"),)

    code = models.CharField(max_length=40, db_index=True)
    title = models.TextField(blank=True)
    units = models.TextField(blank=True, help_text="Such as 3 or 1-4.")
    department = models.TextField(blank=True)
    description = models.TextField(blank=True)
    prerequisites = models.TextField(blank=True, help_text="In the catalog's words.")
    corequisites = models.TextField(blank=True)
    prerequisites_known = models.BooleanField(
        default=False, help_text="Ticked, empty prerequisites mean that the course has none."
    )
    requires = ArrayField(models.TextField(), default=list, editable=False)

    objects = RecordQuerySet["Course"].as_manager()

    def __str__(self) -> str:
        return f"{self.code}: {self.title}" if self.title else self.code

    def identity(self) -> str:
        return self.code

    def normalise(self) -> None:
        super().normalise()
        self.code = normalise_code(self.code)
        if not self.prerequisites and "prerequisites" not in self.corrected:
            self.prerequisites = rules.stated_in(self.description)
        self.prerequisites_known = self.prerequisites_known or bool(self.prerequisites)
        self.requires = [code for code in rules.courses_in(self.requirement) if code != self.code]

    def states(self, name: str) -> bool:
        return self.prerequisites_known if name == "prerequisites_known" else super().states(name)

    @classmethod
    def merge(cls, rows: list["Course"]) -> "Course":
        merged = super().merge(rows)
        merged.requires = merged.row_for(*cls.together[0]).requires
        return merged

    @property
    def requirement(self) -> rules.Requirement:
        """What a student needs first, corequisites included."""
        stated = rules.all_of(
            [rules.parse(self.prerequisites, self.corequisites), rules.restrictions_in(self.description)]
        )
        if self.prerequisites_known:
            return stated
        return rules.all_of([stated, rules.Unclear("The source does not list this course's prerequisites.")])


class Program(Record):
    kind = "programs"
    together = (("required_courses", "requirements"),)

    name = models.TextField()
    degree = models.TextField(blank=True, help_text="Such as BS, MA, Minor or Certificate.")
    department = models.TextField(blank=True)
    units = models.TextField(blank=True)
    description = models.TextField(blank=True)
    required_courses = ArrayField(
        models.TextField(), default=list, blank=True, help_text="Codes of the courses that everyone takes."
    )
    requirements = models.TextField(blank=True, help_text="Choices, electives and other rules, in Markdown.")

    objects = RecordQuerySet["Program"].as_manager()

    class Meta:
        verbose_name = "programme"

    def __str__(self) -> str:
        named = f" {folded(self.degree.replace('.', ''))} " in f" {folded(self.name.replace('.', ''))} "
        return self.name if named or not self.degree else f"{self.name}, {self.degree}"

    def identity(self) -> str:
        return folded(str(self).replace(".", "").replace("&", " and "))

    def normalise(self) -> None:
        self.required_courses = [normalise_code(code) for code in self.required_courses]
        super().normalise()


class Section(Record):
    """One weekly meeting pattern of a class. A class that meets in two patterns has two records."""

    kind = "sections"
    together = (("capacity", "enrolled", "seats_open", "waitlist"),)

    term = models.CharField(max_length=100, blank=True, db_index=True)
    code = models.CharField("course code", max_length=40, db_index=True)
    section = models.TextField(blank=True)
    class_number = models.TextField(blank=True)
    title = models.TextField(blank=True)
    units = models.TextField(blank=True)
    instructor = models.TextField(blank=True)
    days = models.CharField(
        max_length=7,
        blank=True,
        validators=[RegexValidator(rf"(?i)^[{DAY_LETTERS}]*\Z", "Use only the letters M T W R F S U.")],
        help_text="Such as MWF. R is Thursday and U is Sunday.",
    )
    start_time = models.TimeField(null=True, blank=True)
    end_time = models.TimeField(null=True, blank=True)
    start_date = models.DateField(null=True, blank=True)
    end_date = models.DateField(null=True, blank=True)
    room = models.TextField(blank=True)
    campus = models.TextField(blank=True)
    mode = models.TextField(blank=True)
    capacity = models.IntegerField(null=True, blank=True)
    enrolled = models.IntegerField(null=True, blank=True)
    seats_open = models.IntegerField(null=True, blank=True)
    waitlist = models.IntegerField(null=True, blank=True)
    closed = models.BooleanField(default=False, help_text="Full, or not open for enrolment.")

    objects = RecordQuerySet["Section"].as_manager()

    class Meta:
        verbose_name = "class section"

    def __str__(self) -> str:
        return " ".join(filter(None, [self.code, self.section, self.term and f"({self.term})"]))

    def identity(self) -> str:
        return folded(self.term, self.code, self.section, "" if self.section else self.class_number)

    def is_same_as(self, namesake: "Section") -> bool:
        """Section numbers come round every term, so with no term named it must be the same meeting too."""
        if self.term:
            return agree(self.class_number, namesake.class_number)
        names = ("class_number", "days", "start_time", "start_date")
        return all(getattr(self, name) == getattr(namesake, name) for name in names)

    def merge_key(self) -> str:
        return folded(self.term, self.code, self.section, self.class_number)

    def normalise(self) -> None:
        super().normalise()
        self.code, self.term = normalise_code(self.code), normalise_term(self.term)
        self.days = "".join(letter for letter in DAY_LETTERS if letter in self.days.upper())

    def clean(self) -> None:
        if self.start_time and self.end_time and self.end_time < self.start_time:
            raise ValidationError("It ends before it starts.")

    @classmethod
    def clusters(cls, rows: list["Section"]) -> list[list["Section"]]:
        """The most trusted source says when a class meets; an older schedule's times are dropped."""
        return [[row] for row in rows if row.source_id == rows[0].source_id]


class AcademicDate(Record):
    kind = "calendar"

    term = models.CharField(max_length=100, blank=True, db_index=True)
    session = models.TextField(blank=True, help_text="The part of the term, if not all of it.")
    audience = models.TextField(blank=True, help_text="Whom it is for, if not the whole campus.")
    name = models.TextField()
    start = models.DateField(db_index=True)
    end = models.DateField(null=True, blank=True, help_text="The last day, if there are several.")
    description = models.TextField(blank=True)

    objects = RecordQuerySet["AcademicDate"].as_manager()

    def __str__(self) -> str:
        return f"{self.name} ({self.term})" if self.term else self.name

    def identity(self) -> str:
        return folded(self.term or self.start.year, self.name, self.session, self.audience)

    def is_same_as(self, namesake: "AcademicDate") -> bool:
        return abs((self.start - namesake.start).days) <= MOST_DAYS_MOVED

    def merge_key(self) -> str:
        return folded(self.start, self.term, self.name, self.session, self.audience)

    def normalise(self) -> None:
        super().normalise()
        self.term = normalise_term(self.term)
        if self.end == self.start:
            self.end = None

    def clean(self) -> None:
        if self.start and self.end and self.end < self.start:
            raise ValidationError("It ends before it starts.")
