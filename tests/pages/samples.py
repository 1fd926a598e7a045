"""Stored answers that between them show every state and every kind of card."""

from django.test import RequestFactory

from chat.clients import Client
from chat.models import Answer, Conversation

SOURCE = {
    "url": "https://www.example.edu/catalog/cs",
    "link": "https://www.example.edu/catalog/cs#:~:text=Algorithms",
    "title": "Computer Science courses",
    "section": "Upper division",
    "quote": "Algorithms is offered every term.",
    "passage": "Plan ahead. Algorithms is offered every term.\n\n| Term | Seats |\n|---|---|\n| Fall | 90 |",
    "checked_at": "2031-03-02T03:00:00+00:00",
    "origin": "corpus",
}
RECORD = {
    "type": "record",
    "label": "Course",
    "title": "CS 331: Design and Analysis of Algorithms",
    "subtitle": "3 units",
    "text": "Divide and conquer, greedy methods and dynamic programming.",
    "fields": [{"label": "Adviser", "value": "cs@example.edu", "url": "mailto:cs@example.edu"}],
    "links": [{"label": "Open the catalog", "url": SOURCE["url"]}],
}
TABLE = {
    "type": "table",
    "title": "Sections of CS 331",
    "columns": ["Section", "Days", "Time", "Room", "Instructor", "Seats"],
    "rows": [
        ["01", "MW", "10:00 AM", "8-345", "Okonkwo", "4"],
        ["02", "TR", "1:00 PM", "8-302", "Lindqvist", "0"],
    ],
    "note": "Showing 2 of 5",
}
DATES = {
    "type": "dates",
    "title": "Coming up",
    "items": [
        {"title": "Spring break", "start": "2031-03-29", "end": "2031-04-04"},
        {
            "title": "Career fair",
            "start": "2031-04-09T01:00:00Z",
            "end": "2031-04-09T03:30:00Z",
            "place": "Gym",
        },
    ],
}
GRAPH = {
    "type": "graph",
    "title": "Prerequisites of CS 331",
    "nodes": [
        {"id": "CS 331", "label": "Design and Analysis of Algorithms"},
        {"id": "CS 240", "label": "Data Structures"},
        {"id": "CS 140", "label": "Introduction to Programming", "done": True},
        {"id": "CS 141", "label": "Programming for Engineers"},
        {"id": "MAT 114", "label": "Calculus I"},
    ],
    "edges": [
        {"from": "CS 240", "to": "CS 331", "kind": "required"},
        {"from": "CS 140", "to": "CS 240", "kind": "either"},
        {"from": "CS 141", "to": "CS 240", "kind": "either"},
        {"from": "MAT 114", "to": "CS 331", "kind": "corequisite"},
        {"from": "CS 140", "to": "CS 331", "kind": "required"},
    ],
}
STEP = {"kind": "tool", "tool": "search_corpus", "query": "algorithms", "mode": "hybrid", "results": 8}
STEP |= {"top_score": 0.91, "confidence": "HIGH", "sources": [SOURCE], "ms": 212}

WITH_CARDS = {
    "question": "What do I need for CS 331?",
    "status": "answered",
    "text": "**CS 331** needs CS 240, and is offered every term. [1][5]",
    "sources": [SOURCE] * 5,
    "steps": [STEP],
    "cards": [RECORD, GRAPH, TABLE, DATES],
    "suggestions": ["What does CS 331 unlock?", "Who teaches it?"],
}
DOUBTFUL = [
    {"question": "Is it hard?", "status": "unsure", "text": "This is the closest: [1]", "sources": [SOURCE]},
    {"question": "Is there a zoo?", "status": "no_answer", "text": "I couldn't find that."},
    {"question": "And a pool?", "status": "error", "text": "Please try again."},
]


def store(visitor_key, *answers):
    """Give a visitor a conversation, and return its address."""
    visitor = Client.of(RequestFactory().get("/", headers={"X-Visitor": visitor_key})).visitor
    conversation = Conversation.objects.create(visitor=visitor, title=answers[0]["question"][:100])
    for fields in answers:
        Answer.objects.create(conversation=conversation, **fields)
    return f"/chat/{conversation.token}"


def open_stored(visitor, *answers):
    key = next(cookie["value"] for cookie in visitor.page.context.cookies() if cookie["name"] == "visitor")
    visitor.page.goto(store(key, *answers))
