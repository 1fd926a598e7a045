"""What an editor can say of a finding."""

from django.db import transaction

from campus import editing
from campus.models import AuditFinding, Correction, Person

from .people import MEASURES

State = AuditFinding.State
PERSONS_FIELDS = {measure: field for field, measure in MEASURES.items()}


@transaction.atomic
def decide(finding: AuditFinding, state: str, right: str = "") -> None:
    """A person's record follows the choice too, since answers about people come from the records."""
    if finding.state == State.SETTLED:
        for row, field in _records(finding):
            for correction in Correction.objects.filter(
                source_key=row.source.key, kind=row.kind, key=row.key
            ):
                if list(correction.values) == [field]:
                    editing.forget(correction)
    finding.state, finding.right = state, right
    finding.save(update_fields=["state", "right"])
    for row, field in _records(finding)[:1]:
        editing.save_edit(row, [field])


def _records(finding: AuditFinding) -> list[tuple[Person, str]]:
    """Those that hold the chosen value."""
    found = []
    for excerpt in finding.sides.get(finding.right, []) if finding.person else ():
        field = PERSONS_FIELDS[excerpt["measure"]]
        rows = Person.objects.live().filter(group=finding.person, source__document=excerpt["document"])
        found += [(row, field) for row in rows.filter(**{field: excerpt["value"]})]
    return found
