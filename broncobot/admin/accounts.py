from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from broncobot.editors import EDITORS
from broncobot.leavers import DELETED

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(stock.UserAdmin, ModelAdmin):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "groups"]})]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"groups": list(Group.objects.filter(name=EDITORS))}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= not change  # students have no accounts, so a new one is always for the admin
        super().save_model(request, obj, form, change)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username__endswith=DELETED)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        fates = [f"{user}. The record of their changes stays." for user in objs]
        return fates, {"users": len(fates)}, set(), super().get_deleted_objects(objs, request)[3]


@admin.register(Group)
class GroupAdmin(stock.GroupAdmin, ModelAdmin):
    pass
