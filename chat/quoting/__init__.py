"""Answers with no language model: the few sentences or table rows that answer."""

from chat.standards.focus import focus_for
from chat.standards.standard import Standard
from corpus.search import search

from .quotation import Quotation, Quote, quote_answer

__all__ = ["Quotation", "Quote", "quote_answer", "quote_for"]


def quote_for(standard: Standard) -> Quotation:
    """For the ordinary student, now."""
    return quote_answer(search(standard.asks, focus=focus_for(standard)))
