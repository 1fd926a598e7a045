"""From what the provider says of a person to an account here, with the rights that the rules give it."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from broncobot.models import SignOnIdentity, SignOnRule
from helpdesk.staff import set_offices


@transaction.atomic
def account_for(claims: Mapping[str, Any]) -> User | None:
    """None for someone whom no rule names. Rights are set afresh each time, so one that went is taken away.

    A person is known by issuer and subject alone. A name or an address never opens a local account.
    """
    groups = _groups(claims)
    rules = [rule for rule in SignOnRule.objects.all() if rule.campus_group.casefold() in groups]
    who = {"issuer": claims["iss"], "subject": claims["sub"]}
    identity = SignOnIdentity.objects.filter(**who).first()
    if not (identity or rules):
        return None
    user = identity.user if identity else User.objects.create_user(_free_name(claims))
    SignOnIdentity.objects.get_or_create(**who, user=user)
    user.email = str(claims.get("email") or user.email)[:254]
    user.is_staff, user.is_superuser = bool(rules), any(rule.administrator for rule in rules)
    user.save()
    user.groups.set({rule.role_id for rule in rules if rule.role_id})
    set_offices(user, {rule.office for rule in rules if rule.office})
    return user if user.is_staff and user.is_active else None


def _groups(claims: Mapping[str, Any]) -> set[str]:
    named = claims.get(settings.OIDC_GROUPS_CLAIM) or []
    return {str(name).casefold() for name in (named if isinstance(named, list) else [named])}


def _free_name(claims: Mapping[str, Any]) -> str:
    given = claims.get("preferred_username") or claims.get("email") or claims["sub"]
    name = re.sub(r"[^\w.@+-]", "_", str(given))[:140]
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(free for free in names if not User.objects.filter(username__iexact=free).exists())
