from django.db import models


class Unit(models.Model):
    """Who speaks on the pages at or below an address. Learned from the site and the offices, never edited."""

    class Kind(models.TextChoices):
        OFFICE = "office", "Student office"
        CAMPUS = "campus", "The whole campus"
        ACADEMIC = "academic", "College or department"
        PROGRAM = "program", "Program or center"
        NEWS = "news"

    key = models.TextField(unique=True)
    name = models.TextField()
    kind = models.CharField(max_length=10, choices=Kind)
    office = models.CharField(max_length=20, blank=True, help_text="The kind of office, if it is one.")

    def __str__(self) -> str:
        return self.name
