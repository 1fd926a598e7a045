"""How close an answer is to a reference answer. It needs the extra `evaluation`."""

from importlib.util import find_spec

import numpy as np

from corpus import localmodels
from corpus.markup import CITATION, plain

from .figures import Marks

MAX_TOKENS = 512


def is_installed() -> bool:
    return all(map(find_spec, ("rouge_score", "sacrebleu")))


def reference_marks(answer: str, reference: str) -> Marks:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer
    from sacrebleu import sentence_bleu

    answer = plain(CITATION.sub("", answer)).strip()
    rouge = RougeScorer(["rougeL"], tokenizer=DefaultTokenizer(use_stemmer=True))
    return {
        "rouge_l": rouge.score(reference, answer)["rougeL"].fmeasure,
        "bleu": sentence_bleu(answer, [reference]).score / 100,
        "bertscore": _bertscore(answer, reference),
    }


def _bertscore(answer: str, reference: str) -> float:
    """Each token is matched with the most similar one of the other text."""
    similarity = _token_vectors(answer) @ _token_vectors(reference).T
    if not similarity.size:
        return 0
    precision, recall = similarity.max(axis=1).mean(), similarity.max(axis=0).mean()
    return float(2 * precision * recall / (precision + recall)) if min(precision, recall) > 0 else 0


def _token_vectors(text: str) -> np.ndarray:
    model = localmodels.load(localmodels.EMBEDDER)
    vectors = model.run(model.tokens(text, MAX_TOKENS))[1:-1]  # without [CLS] and [SEP]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
