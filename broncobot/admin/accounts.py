from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from broncobot.editors import EDITORS
from broncobot.leavers import DELETED
from broncobot.models import SignOnRule
from campus.models import Office
from helpdesk.staff import set_offices

admin.site.unregister([User, Group])


class OfficesForm(forms.ModelForm):
    offices = forms.ModelMultipleChoiceField(
        Office.objects.all(),
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
        help_text="An editor gets these offices' requests, and sees and changes only what is theirs. "
        "With none ticked, an editor has the whole campus.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["offices"] = list(Office.objects.filter(memberships__user=self.instance))


class ChangeForm(OfficesForm, UserChangeForm):
    pass


class AddForm(OfficesForm, UserCreationForm):
    pass


@admin.register(User)
class UserAdmin(stock.UserAdmin, ModelAdmin):
    form = ChangeForm
    add_form = AddForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "email", "offices", "is_active", "is_superuser", "last_login"]
    add_fieldsets = [(None, {"fields": ["username", "email", "password1", "password2", "groups", "offices"]})]
    fieldsets = [*(stock.UserAdmin.fieldsets or ()), ("Offices", {"fields": ["offices"]})]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"groups": list(Group.objects.filter(name=EDITORS))}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= not change  # students have no accounts, so a new one is always for the admin
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        set_offices(form.instance, form.cleaned_data["offices"])

    def offices(self, user: User) -> str:
        return ", ".join(map(str, Office.objects.filter(memberships__user=user)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username__endswith=DELETED)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        fates = [f"{user}. The record of their changes stays." for user in objs]
        return fates, {"users": len(fates)}, set(), super().get_deleted_objects(objs, request)[3]


@admin.register(Group)
class GroupAdmin(stock.GroupAdmin, ModelAdmin):
    pass


@admin.register(SignOnRule)
class SignOnRuleAdmin(ModelAdmin):
    list_display = ["campus_group", "role", "office", "administrator"]
