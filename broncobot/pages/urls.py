from django.urls import path

from . import branding, conversations, views, widget

urlpatterns = [
    path("", views.home, name="home"),
    path("architecture", views.architecture, name="architecture"),
    path("chat", conversations.chat, name="chat"),
    path("chat/<slug:token>", conversations.chat, name="conversation"),
    path("chat/<slug:token>/rename", conversations.rename, name="rename"),
    path("chat/<slug:token>/handoff", conversations.hand_off, name="handoff"),
    path("chat/<slug:token>/delete", conversations.delete, name="delete"),
    path("chat/answers/<uuid:answer_id>", conversations.reply, name="reply"),
    path("chat/answers/<uuid:answer_id>/vote", conversations.vote, name="vote"),
    path("chat/answers/<uuid:answer_id>/<int:card>-<int:item>.ics", conversations.calendar, name="calendar"),
    path("widget", widget.frame, name="widget"),
    path("widget.js", widget.loader, name="widget-loader"),
    path("theme.css", branding.theme, name="theme"),
    path("logo", branding.logo, name="logo"),
    path("favicon.svg", branding.favicon, name="favicon"),
]
