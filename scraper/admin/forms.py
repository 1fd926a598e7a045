import re
from typing import Any

from cssselect import SelectorError
from django import forms
from django.core.exceptions import ValidationError
from lxml.cssselect import CSSSelector
from lxml.etree import XPathError
from unfold.widgets import UnfoldAdminPasswordWidget, UnfoldAdminSelectWidget, UnfoldAdminTextInputWidget

from campus.importing import fields_of
from campus.models import KINDS
from scraper import credentials
from scraper.credentials import Scheme
from scraper.models import Scraper
from scraper.models.scrapers import lines
from scraper.schedules import Schedule
from scraper.scope import absolute

TABLES = [(kind, str(model._meta.verbose_name_plural).capitalize()) for kind, model in KINDS.items()]
NAMED_SCHEMES = (Scheme.BASIC, Scheme.HEADER, Scheme.QUERY)


def web_address(text: str) -> str:
    """Accepts an address as people paste it: without its scheme, or a calendar's webcal link."""
    spelt_out = re.sub(r"(?i)^webcals?://", "https://", text) if "://" in text else f"https://{text}"
    if re.match(r"[^/?#]*//[^/?#]*@", spelt_out):
        raise ValidationError("Leave the user name and password out of the address.")
    url = absolute(spelt_out)
    if not url or not re.match(r"https?://[\w.:\[\]-]+/", url):
        raise ValidationError(f"{text[:200]} is not a web address such as https://www.example.edu/page")
    return url


class UrlForm(forms.Form):
    url = forms.CharField(label="URL", max_length=2000, widget=UnfoldAdminTextInputWidget)

    def clean_url(self) -> str:
        return web_address(self.cleaned_data["url"])


class ScraperForm(forms.ModelForm):
    fills = forms.ChoiceField(
        choices=[("", "Choose a table"), *TABLES], required=False, widget=UnfoldAdminSelectWidget
    )
    secret = forms.CharField(
        label="Password, token or cookie",
        required=False,
        max_length=8000,
        widget=UnfoldAdminPasswordWidget({"autocomplete": "new-password"}),
        help_text="Never shown again, and sent only to the first URL's host. Empty keeps the stored one.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 3

    def clean_start_urls(self) -> str:
        return "\n".join(map(web_address, lines(self.cleaned_data["start_urls"])))

    def clean_sitemap(self) -> str:
        return self.cleaned_data["sitemap"] and web_address(self.cleaned_data["sitemap"])

    def clean_selector(self) -> str:
        try:
            CSSSelector(self.cleaned_data["selector"] or "*", translator="html")
        except (SelectorError, XPathError) as error:
            raise ValidationError(f"This is not a CSS selector: {error}") from error
        return self.cleaned_data["selector"]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        if data["schedule"] == Schedule.CRON and not data["cron"]:
            raise ValidationError({"cron": "Give the expression, such as 30 6 * * MON-FRI."})
        if data["kind"] != Scraper.Kind.SITE:
            data["sitemap"] = ""
            self._check_feed(data)
        elif not data["start_urls"] and not data["sitemap"]:
            raise ValidationError({"start_urls": "Give a start URL or a sitemap."})
        self._take_credential(data)

    def _check_feed(self, data: dict[str, Any]) -> None:
        if len(lines(data["start_urls"])) != 1:
            raise ValidationError({"start_urls": "A feed has exactly one URL."})
        if not data["fills"]:
            raise ValidationError({"fills": "Choose the table that the feed fills."})
        if data["kind"] == Scraper.Kind.ICAL:
            if data["fills"] not in ("events", "calendar"):
                raise ValidationError({"fills": "An iCalendar feed fills events or academic dates."})
            return
        known = list(fields_of(data["fills"]))
        for field, path in Scraper(mapping=data["mapping"]).field_mapping.items():
            if field not in known or not path:
                hint = f"Write each line as field = name in the feed. The fields are {', '.join(known)}."
                raise ValidationError({"mapping": f"“{field}” cannot be mapped. {hint}"})

    def _take_credential(self, data: dict[str, Any]) -> None:
        scheme, name, secret = data["credential_scheme"], data["credential_name"], data["secret"]
        if secret and not scheme:
            raise ValidationError({"credential_scheme": "Say how the secret is to be sent."})
        if scheme == Scheme.QUERY and data["kind"] == Scraper.Kind.SITE:
            raise ValidationError({"credential_scheme": "Only a feed can send its token in the URL."})
        if scheme in NAMED_SCHEMES and not name:
            raise ValidationError({"credential_name": "Give the user name, header or URL parameter."})
        if scheme == Scheme.HEADER and not re.fullmatch(r"[\w-]+", name, re.ASCII):
            raise ValidationError(
                {"credential_name": "A header's name has only letters, digits and hyphens."}
            )
        if not secret.isprintable() or not (secret.isascii() or scheme == Scheme.BASIC):
            raise ValidationError({"secret": "It holds a character that cannot be sent."})
        if secret:
            first_url = [*lines(data["start_urls"]), data["sitemap"]][0]
            self.instance.sealed_secret = credentials.seal(secret, first_url)
        elif not scheme:
            self.instance.sealed_secret = ""
