"""Every page at or below an address, and the rules that hide them."""

from django.db import transaction
from django.db.models import Q, QuerySet

from .addresses import is_under, page_key
from .models import Author, Document, PrefixRule, State
from .models.documents import CITING
from .writing import Writer


def documents_under(prefix: str) -> QuerySet[Document]:
    """With the summaries and facts that cite such a page, whose keys are not addresses."""
    key = page_key(prefix)
    citing = Document.objects.filter(origin__in=CITING).exclude(url="")
    ids = [pk for pk, url in citing.values_list("pk", "url") if is_under(page_key(url), key)]
    under = Document.objects.filter(Q(pk__in=Document.objects.under(prefix)) | Q(pk__in=ids))
    return under.exclude(state=State.DELETED)


def hide_rules() -> QuerySet[PrefixRule]:
    return PrefixRule.objects.filter(effect=PrefixRule.Effect.HIDE)


def rules_hiding(address: str) -> list[PrefixRule]:
    return [rule for rule in hide_rules() if is_under(page_key(address), page_key(rule.prefix))]


@transaction.atomic
def hide(prefix: str, by: Author) -> int:
    """Now and later. Identical copies at other addresses go on answering."""
    writer = Writer(by)
    if page_key(prefix) not in writer.hidden_prefixes:
        PrefixRule.objects.create(prefix=prefix, effect=PrefixRule.Effect.HIDE)
    return writer.set_state(
        documents_under(prefix).filter(state=State.LIVE), State.HIDDEN, hidden_by_rule=True
    )


@transaction.atomic
def restore(prefix: str, by: Author) -> int:
    for rule in hide_rules():
        if page_key(rule.prefix) == page_key(prefix):
            rule.delete()
    return restore_uncovered(by)


@transaction.atomic
def restore_uncovered(by: Author) -> int:
    """Restore what a rule hid and no rule covers any more. Pages hidden one by one stay hidden."""
    writer = Writer(by)
    hidden = Document.objects.filter(state=State.HIDDEN, hidden_by_rule=True)
    for rule in hide_rules():
        hidden = hidden.exclude(pk__in=documents_under(rule.prefix))
    return writer.set_state(hidden, State.LIVE)


def copies_outside(prefix: str) -> QuerySet[Document]:
    under = documents_under(prefix)
    return Document.objects.filter(state=State.LIVE, text_hash__in=under.values("text_hash")).exclude(
        pk__in=under
    )


def warnings_about(rule: PrefixRule) -> list[str]:
    key, warnings = page_key(rule.prefix), []
    if not documents_under(rule.prefix).exists():
        warnings.append(
            "It matches no stored page. A prefix ends at a slash: /news does not cover /newsletter."
        )
    for other in PrefixRule.objects.exclude(effect=rule.effect):
        other_key = page_key(other.prefix)
        if other.effect == PrefixRule.Effect.HIDE and is_under(key, other_key):
            warnings.append(f"It has no effect while {other.prefix} is hidden.")
        elif rule.effect == PrefixRule.Effect.HIDE and is_under(other_key, key):
            warnings.append(f"While it stands, the {other.effect} rule for {other.prefix} has no effect.")
        elif PrefixRule.Effect.HIDE not in (rule.effect, other.effect) and is_under(key, other_key):
            warnings.append(f"For its pages, it overrides the {other.effect} rule for {other.prefix}.")
        elif PrefixRule.Effect.HIDE not in (rule.effect, other.effect) and is_under(other_key, key):
            warnings.append(f"The {other.effect} rule for {other.prefix} overrides it for the pages there.")
    return warnings
