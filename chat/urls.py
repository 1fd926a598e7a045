from django.urls import path

from .api import chat, conversations, handoffs, lookups

urlpatterns = [
    path("api/search", lookups.SearchView.as_view(), name="api-search"),
    path("api/chat", chat.ChatView.as_view(), name="api-chat"),
    path("api/feedback", conversations.FeedbackView.as_view(), name="api-feedback"),
    path("api/handoffs", handoffs.HandoffView.as_view(), name="api-handoffs"),
    path("api/conversations", conversations.ConversationListView.as_view(), name="api-conversations"),
    path("api/conversations/<slug:token>", conversations.ConversationView.as_view(), name="api-conversation"),
    path("api/answers/<uuid:id>", conversations.AnswerView.as_view(), name="api-answer"),
    path("api/answers/<uuid:id>/stop", conversations.StopView.as_view(), name="api-stop"),
    path("api/tools", lookups.ToolListView.as_view(), name="api-tools"),
    path("api/tools/<str:name>", lookups.ToolView.as_view(), name="api-tool"),
]
