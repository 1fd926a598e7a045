"""Answers with no language model: the few sentences or table rows that answer."""

from .quotation import Quotation, Quote, quote_answer
from .reading import warm

__all__ = ["Quotation", "Quote", "quote_answer", "warm"]
