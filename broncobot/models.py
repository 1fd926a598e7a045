from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Now


class InstalledPreset(models.Model):
    """Marks an app's preset as installed, so that what an editor deletes stays deleted."""

    app = models.CharField(max_length=40, primary_key=True)
    withdrawn = models.BooleanField(default=False, help_text="The profile is now another campus's.")

    def __str__(self) -> str:
        return self.app


class Heartbeat(models.Model):
    """When beat last sent a tick, or a worker last ran one. By the database's clock, since hosts' differ."""

    service = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.service

    @classmethod
    def record(cls, service: str) -> None:
        Heartbeat.objects.bulk_create(
            [cls(service, Now())], update_conflicts=True, unique_fields=["service"], update_fields=["at"]
        )


class SignOnRule(models.Model):
    """What a group at the campus's sign-on gives its members here."""

    campus_group = models.CharField(max_length=300, help_text="As the provider names it, in any letter case.")
    role = models.ForeignKey("auth.Group", models.CASCADE, null=True, blank=True, related_name="+")
    office = models.ForeignKey(
        "campus.Office",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whoever gets an office from any rule works on their offices alone.",
    )
    administrator = models.BooleanField(default=False, help_text="Every right, over accounts too.")

    class Meta:
        verbose_name = "sign-on rule"
        ordering = ["campus_group"]

    def __str__(self) -> str:
        return self.campus_group

    def clean(self) -> None:
        if not (self.role or self.administrator):
            raise ValidationError({"role": "Choose the role that this group gets."})
        if self.office and self.administrator:
            raise ValidationError({"office": "An administrator has the whole campus."})


class SignOnIdentity(models.Model):
    issuer = models.TextField()
    subject = models.TextField()
    user = models.OneToOneField("auth.User", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_a_person")]

    def __str__(self) -> str:
        return self.subject


class SetupStep(models.Model):
    """A step of the set-up that has been done or skipped."""

    name = models.CharField(max_length=20, primary_key=True)

    class Meta:
        verbose_name = verbose_name_plural = "set-up"
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
