"""The campus's name and look."""

from io import BytesIO
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from PIL import Image, ImageOps
from unfold import widgets
from unfold.admin import ModelAdmin

from campus import origins
from campus.models import Profile

MAX_LOGO_BYTES = 5 * 1024 * 1024
MAX_LOGO_PIXELS = 25_000_000
LOGO_BOX = (288, 72)  # twice the size at which it is shown
LOGO_FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]


class ProfileForm(forms.ModelForm):
    new_logo = forms.FileField(
        required=False,
        widget=widgets.UnfoldAdminFileFieldWidget,
        help_text="PNG, JPEG, WebP or GIF, up to 5 MB. It is shown on white.",
    )
    remove_logo = forms.BooleanField(required=False, widget=widgets.UnfoldBooleanWidget)
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(available_timezones())],
        widget=widgets.UnfoldAdminSelectWidget,
    )

    def clean_new_logo(self) -> bytes | None:
        """Redrawn small, which keeps the chat light and drops whatever else the file held."""
        upload = self.cleaned_data["new_logo"]
        if not upload:
            return None
        if upload.size > MAX_LOGO_BYTES:
            raise forms.ValidationError("The logo is larger than 5 MB.")
        try:
            image = Image.open(upload, formats=LOGO_FORMATS)
            if image.width * image.height > MAX_LOGO_PIXELS:
                raise Image.DecompressionBombError
            logo = ImageOps.exif_transpose(image).convert("RGBA")
        except Image.DecompressionBombError:
            raise forms.ValidationError("The logo has more than 25 million pixels.") from None
        except (OSError, SyntaxError, ValueError):
            raise forms.ValidationError("This is not a whole PNG, JPEG, WebP or GIF image.") from None
        logo.thumbnail(LOGO_BOX)
        logo.save(redrawn := BytesIO(), "WEBP", quality=90)
        return redrawn.getvalue()

    def clean_widget_origins(self) -> str:
        text = self.cleaned_data["widget_origins"]
        if wrong := [entry for entry in origins.entries(text) if not origins.origin_of(entry)]:
            raise forms.ValidationError(
                f"“{wrong[0]}” is not an origin. Give https:// and the host with no path, "
                "such as https://www.example.edu or https://*.example.edu."
            )
        return "\n".join(origins.allowed_origins(text))


@admin.register(Profile)
class ProfileAdmin(ModelAdmin):
    form = ProfileForm
    readonly_fields = ["current_logo", "script_tag"]
    fieldsets: Any = [
        ("Campus", {"fields": ["name", "other_names", "website", "time_zone", "whom_to_ask"]}),
        ("Assistant", {"fields": ["assistant_name", "greeting"]}),
        (
            "Look",
            {
                "description": "Any colours will do: text and links are shaded until they are readable.",
                "fields": [("primary_colour", "accent_colour"), "current_logo", "new_logo", "remove_logo"],
            },
        ),
        ("Widget", {"fields": ["widget_origins", "script_tag"]}),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name.endswith("_colour"):
            kwargs["widget"] = widgets.UnfoldAdminColorInputWidget
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Profile | None = None) -> Any:
        if self.has_change_permission(request, obj):
            return self.fieldsets
        return [
            (
                title,
                part
                | {"fields": [name for name in part["fields"] if name not in ("new_logo", "remove_logo")]},
            )
            for title, part in self.fieldsets
        ]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if profile := super().get_object(request, object_id, from_field):
            profile.loader_url = request.build_absolute_uri(reverse("widget-loader"))
        return profile

    @admin.display(description="Logo")
    def current_logo(self, profile: Profile) -> str:
        return format_html('<img src="{}" alt="The logo">', reverse("logo")) if profile.logo_type else "-"

    @admin.display(description="Paste this into a page of those sites")
    def script_tag(self, profile: Any) -> str:
        return f'<script src="{profile.loader_url}" async></script>'

    def save_model(self, request: HttpRequest, obj: Profile, form: Any, change: bool) -> None:
        if logo := form.cleaned_data["new_logo"]:
            obj.logo, obj.logo_type = logo, "image/webp"
        elif form.cleaned_data["remove_logo"]:
            obj.logo, obj.logo_type = b"", ""
        super().save_model(request, obj, form, change)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            return super().changelist_view(request, extra_context)
        return redirect("admin:campus_profile_change", Profile.current().pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Profile | None = None) -> bool:
        return False
