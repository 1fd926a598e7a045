from typing import Any
from urllib.parse import urlsplit

from django import forms
from unfold import widgets

from campus.admin.profile import ProfileForm
from campus.models import Profile
from chat.models import EmergencyContact
from scraper import runs
from scraper.admin.forms import UrlForm
from scraper.models import Run, Scraper

TEXT, COLOUR = widgets.UnfoldAdminTextInputWidget, widgets.UnfoldAdminColorInputWidget


class CampusForm(forms.ModelForm):
    website = forms.URLField(assume_scheme="https", max_length=200, widget=TEXT)
    time_zone = ProfileForm.declared_fields["time_zone"]

    class Meta:
        model = Profile
        fields = ["name", "website", "time_zone", "assistant_name", "primary_colour", "accent_colour"]
        widgets = {"name": TEXT, "assistant_name": TEXT, "primary_colour": COLOUR, "accent_colour": COLOUR}


class ContactForm(forms.ModelForm):
    class Meta:
        model = EmergencyContact
        fields = ["name", "phone", "note"]
        widgets = dict.fromkeys(fields, TEXT)


class CrawlForm(UrlForm):
    subdomains = forms.BooleanField(
        label="Also the sites under its name, such as housing.example.edu",
        required=False,
        initial=True,
        widget=widgets.UnfoldBooleanWidget,
    )
    pages = forms.IntegerField(
        label="At most this many pages",
        initial=5000,
        min_value=1,
        max_value=100_000,
        widget=widgets.UnfoldAdminIntegerFieldWidget,
    )

    def start(self, editor: str) -> Run:
        """With the scraper that starts at this address, or a new one."""
        given, address = self.cleaned_data, urlsplit(self.cleaned_data["url"])
        site = address.netloc.removeprefix("www.")
        scraper = Scraper.objects.filter(kind=Scraper.Kind.SITE, start_urls=given["url"]).first()
        if not scraper:
            name = f"{site}{address.path.rstrip('/')}"[:200]
            scraper = Scraper.objects.get_or_create(name=name, defaults={"start_urls": given["url"]})[0]
        if given["subdomains"] and not scraper.include:
            scraper.include = f"{address.scheme}://{site}/*\n{address.scheme}://*.{site}/*"
        scraper.paused, scraper.page_budget = False, given["pages"]
        scraper.save()
        return runs.start(scraper, editor)


class WidgetForm(forms.ModelForm):
    clean_widget_origins: Any = ProfileForm.clean_widget_origins

    class Meta:
        model = Profile
        fields = ["widget_origins"]
        widgets = {"widget_origins": widgets.UnfoldAdminTextareaWidget({"rows": 3})}
