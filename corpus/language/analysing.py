import threading

from tantivy import TextAnalyzer

# An analyser refuses a second thread, which can come when the garbage collector runs inside it.
_turn = threading.RLock()


def analysed(analyser: TextAnalyzer, text: str) -> list[str]:
    with _turn:
        return analyser.analyze(text)
