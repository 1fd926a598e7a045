"""A role for those who may read urgent conversations, which editors as such may not."""

from django.contrib.auth.models import Group, Permission

URGENT_READERS = "Urgent conversations"


def install() -> None:
    right = Permission.objects.get(content_type__app_label="helpdesk", codename="read_urgent")
    Group.objects.get_or_create(name=URGENT_READERS)[0].permissions.add(right)
