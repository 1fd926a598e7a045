"""The admin's menu. Each app's models join their group by themselves."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.html import escape

from .confining import may_open


@dataclass(frozen=True)
class Link:
    title: str
    icon: str
    target: str
    """A URL name, or a path."""
    permission: str = ""
    explanation: str = ""

    def url_for(self, request: HttpRequest) -> str:
        """Empty if the user may not go there."""
        if not self.permission or request.user.has_perm(self.permission):
            with suppress(NoReverseMatch):
                url = self.target if self.target.startswith("/") else reverse(self.target)
                return url if may_open(request, url) else ""
        return ""


ADD = Link(
    "Add content",
    "upload_file",
    "admin:corpus_document_add",
    "corpus.add_document",
    "Upload files, paste text or fetch one page.",
)
DOCUMENTS = Link(
    "Documents",
    "description",
    "admin:corpus_document_changelist",
    "corpus.view_document",
    "Find a page, read it, and hide or replace it.",
)
TRY = Link(
    "Try a question",
    "manage_search",
    "try_a_question",
    "corpus.view_document",
    "See how a question is understood, what it finds, and the reply.",
)
SECTION = Link(
    "Hide a section",
    "visibility_off",
    "admin:corpus_prefix",
    "corpus.change_document",
    "Keep an outdated part of the site out of answers.",
)
SCRAPERS = Link(
    "Scrapers and feeds",
    "travel_explore",
    "admin:scraper_scraper_changelist",
    "scraper.view_scraper",
    "Crawl the campus's sites on a schedule.",
)
WHY = Link(
    "Why is a page missing?",
    "help",
    "admin:scraper_why",
    "scraper.view_scraper",
    "Paste a URL to learn what happened to it.",
)
CURATED = Link(
    "Answer book",
    "verified",
    "admin:chat_curatedanswer_changelist",
    "chat.view_curatedanswer",
    "Approve or correct the answers to common questions.",
)
PROFILE = Link(
    "Campus profile",
    "school",
    "admin:campus_profile_changelist",
    "campus.view_profile",
    "Set the name, colours and time zone.",
)
ANALYTICS = Link(
    "Analytics", "monitoring", "/analytics", "", "See what students ask, and what goes unanswered."
)
GAPS = Link("Content gaps", "live_help", "analytics_gaps", "", "Answer what students keep missing.")
AUDIT = Link("Site audit", "fact_check", "analytics_audit", "", "See what is wrong on your own pages.")
REQUESTS = Link(
    "Students' requests",
    "inbox",
    "admin:helpdesk_handoff_changelist",
    "helpdesk.view_handoff",
    "Reply to students who asked for a person.",
)
NOTICE = Link(
    "Post a notice",
    "campaign",
    "admin:helpdesk_notice_add",
    "helpdesk.add_notice",
    "Tell every student of a closure or an outage.",
)
CHANGES = Link("Who changed what", "history", "admin:admin_logentry_changelist", "admin.view_logentry")
LOCKOUTS = Link("Failed logins", "lock", "admin:axes_accessattempt_changelist", "axes.view_accessattempt")

# A title, the links that come first, and the apps whose other models follow.
GROUPS: list[tuple[str, list[Link], list[str]]] = [
    ("", [Link("Home", "home", "admin:index")], []),
    ("Help desk", [REQUESTS, NOTICE], ["helpdesk"]),
    ("Pages and files", [ADD, DOCUMENTS, TRY, SECTION], ["corpus"]),
    ("Crawling", [SCRAPERS, WHY], ["scraper"]),
    ("Answers", [CURATED], ["chat"]),
    ("Campus facts", [], ["campus"]),
    ("Reports", [ANALYTICS, GAPS, AUDIT], ["analytics"]),
    ("Settings", [PROFILE, CHANGES, LOCKOUTS], ["auth", "broncobot", "admin", "axes"]),
]
ALWAYS_OPEN = ("", "Help desk", "Pages and files", "Crawling")
# By model name. A model that is not here gets a plain one.
ICONS = {
    "chunk": "segment",
    "prefixrule": "rule",
    "synonym": "swap_horiz",
    "run": "play_circle",
    "user": "person",
    "group": "group",
}


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    models = {app["app_label"]: app["models"] for app in admin.site.get_app_list(request)}
    placed = {link.url_for(request) for _, links, _ in GROUPS for link in links}
    groups: list[dict[str, Any]] = []
    for title, links, apps in GROUPS:
        others = [
            Link(model["name"], ICONS.get(model["object_name"].lower(), "list"), model["admin_url"])
            for app in apps
            for model in models.get(app, [])
            if model["admin_url"] and model["admin_url"] not in placed
        ]
        items = [
            {"title": escape(link.title), "icon": link.icon, "link": url, "active": False}
            for link in links + others
            if (url := link.url_for(request))
        ]
        groups.append({"title": title, "items": items, "collapsible": title not in ALWAYS_OPEN})
    here = [item for group in groups for item in group["items"] if request.path.startswith(item["link"])]
    if here:
        max(here, key=lambda item: len(item["link"]))["active"] = True
    return groups
