"""What editors keep for emergencies."""

import re

from django.contrib.postgres.fields import ArrayField
from django.core.validators import RegexValidator
from django.db import models

from .conversations import Answer

_EXTENSION = re.compile(r"[ ,]*(?<![a-z])(?:ext\w*|x|option|press)\.? ?(\d+)", re.I)
_ONE_NUMBER = re.compile(r"(?P<before>\D*?)(?P<number>[+*#]?\(?\d(?:[\d ().-]*\d)?)(?:[ ,.]\D*)?")
_TEXT_TO = re.compile(r"(?:text|sms)(?: \W?(\w+)\W? to)?:? ", re.I)


class EmergencyContact(models.Model):
    name = models.CharField(max_length=120)
    phone = models.CharField(
        max_length=60,
        validators=[RegexValidator(r"\d", "Give a number to call or text.")],
        help_text="As students should read it: (555) 010-2000 ext. 2, *77, or Text HOME to 741741.",
    )
    note = models.CharField(max_length=200, blank=True, help_text="When to call, and the hours.")
    spanish_name = models.CharField("name in Spanish", max_length=120, blank=True)
    spanish_note = models.CharField("note in Spanish", max_length=200, blank=True)
    url = models.URLField("page", blank=True)
    in_crisis_line = models.BooleanField(
        "in the short crisis line",
        default=False,
        help_text="That line follows the answer to a worrying message. 911 and 988 are always in it.",
    )
    position = models.PositiveIntegerField(default=100)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def dial(self) -> str:
        """A link that calls or texts it. Empty unless it holds just one number, since a guess may misdial."""
        extensions = _EXTENSION.findall(self.phone)
        if not (found := _ONE_NUMBER.fullmatch(_EXTENSION.sub("", self.phone))):
            return ""
        number = re.sub(r"[ ().-]", "", found["number"]).replace("#", "%23")
        if texted := _TEXT_TO.fullmatch(found["before"]):
            return f"sms:{number}?body={texted[1]}" if texted[1] else f"sms:{number}"
        return ",".join([f"tel:{number}", *extensions])


class FalseAlarm(models.Model):
    """A message that got the urgent reply and should not have. Its words go when its conversation does."""

    answer = models.OneToOneField(Answer, models.SET_NULL, null=True, related_name="false_alarm")
    digest = models.CharField(max_length=64, help_text="Of its wording.")
    vector = ArrayField(models.FloatField(), default=list)
    score = models.FloatField()
    marked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-marked_at"]

    def __str__(self) -> str:
        return str(self.answer or "A message that has since been deleted")
