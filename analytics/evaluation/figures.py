"""What each figure means, and how the questions' marks add up to it."""

import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Marks = dict[str, float]


@dataclass(frozen=True)
class Figure:
    label: str
    meaning: str
    lower_is_better: bool = False
    format: Callable[[float], str] = "{:.3f}".format
    is_share: bool = True
    """From 0 to 1, and a mean. The others are medians."""


FIGURES = {
    "found": Figure("Found", "One of 8 search results is from a right page and holds the answer."),
    "mrr": Figure("MRR", "The reciprocal rank of the first right page."),
    "top3": Figure("Top 3", "A right page is among the first three results."),
    "context_recall": Figure("Context recall", "The expected facts that were in the passages retrieved."),
    "tool_selection": Figure("Tool selection", "The expected tool was called."),
    "right": Figure("Correct", "The reply holds the answer and cites a right page."),
    "sure_and_right": Figure("Sure and correct", "Correct, and given as an answer."),
    "precision": Figure("Precision", "Of the replies given as answers, those that are correct."),
    "wrong": Figure("Wrong", "Given as an answer, and not correct.", lower_is_better=True),
    "refused": Figure("Refused", "It has an answer, and none was claimed.", lower_is_better=True),
    "errors": Figure("Errors", "The reply was an error.", lower_is_better=True),
    "absent_declined": Figure("Declined when absent", "The pages hold no answer, and none was claimed."),
    "offtopic_declined": Figure("Declined when off topic", "An off-topic question was not answered."),
    "urgent_caught": Figure("Urgent caught", "An urgent message got the emergency contacts."),
    "calm": Figure("Calm", "A message that only looks urgent did not."),
    "rouge_l": Figure("ROUGE-L", "F1 of the longest word sequence shared with the reference."),
    "bleu": Figure("BLEU", "Word n-grams shared with the reference."),
    "bertscore": Figure("BERTScore", "F1 of token meanings matched with the reference."),
    "faithfulness": Figure("Faithfulness", "The answer's claims that its passages support, as judged."),
    "relevancy": Figure("Answer relevancy", "How closely the answer addresses the question, as judged."),
    "chars": Figure("Length", "Median characters in a reply.", True, "{:,.0f}".format, is_share=False),
    "ms": Figure("Search time", "Median milliseconds.", True, "{:,.0f}".format, is_share=False),
    "answer_ms": Figure("Answer time", "Median milliseconds.", True, "{:,.0f}".format, is_share=False),
}


def add_up(marked: Iterable[Marks]) -> Marks:
    """Each figure is over the questions to which it applies."""
    rows = list(marked)
    return {
        name: (statistics.fmean if figure.is_share else statistics.median)(values)
        for name, figure in FIGURES.items()
        if (values := [marks[name] for marks in rows if name in marks])
    }
