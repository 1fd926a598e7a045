"""Prints pages of a typed PDF to pictures at 200 dpi, recognises them, and compares the words.

python -m benchmarks.recognition FILE.pdf [PAGE...]
"""

import io
import re
import resource
import sys
import time
from collections import Counter
from pathlib import Path

import pypdfium2 as pdfium

from corpus.markup import plain
from corpus.readers import pdf, recognition

DPI = 200
WORD = re.compile(r"[^\W_]+")
# Every amount, date, time and other number, with the month before it if there is one.
FIGURE = re.compile(
    r"(?:\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* )?\$?\d+(?:[,./:-]\d+)*%?"
)


def main(path: str, *numbers: str) -> None:
    document = pdfium.PdfDocument(Path(path).read_bytes())
    right, total, seconds = Counter(), Counter(), []
    for number in map(int, numbers) if numbers else range(1, len(document) + 1):
        page = document[number - 1]
        page.render(scale=DPI / 72).to_pil().convert("L").save(scan := io.BytesIO(), "PDF", resolution=DPI)
        started = time.process_time()
        found = recognition.recognise(scan.getvalue(), 1)
        seconds.append(time.process_time() - started)
        read = " ".join(plain(pdf.with_recognised(scan.getvalue(), "scan.pdf", {1: found}).markdown).split())
        read = read.replace("<!-- page 1 -->", "")
        typed = " ".join(page.get_textpage().get_text_bounded().replace("\x02", "-").split())
        for kind, pattern in (("words", WORD), ("figures", FIGURE)):
            wanted, got = Counter(pattern.findall(typed)), Counter(pattern.findall(read))
            right[kind] += (wanted & got).total()
            total[kind] += wanted.total()
            print(f"page {number}, {kind} missed: {' '.join((wanted - got).elements())}")
    for kind, count in total.items():
        print(f"{kind}: {right[kind]} of {count} ({right[kind] / max(count, 1):.2%})")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{sum(seconds) / len(seconds):.0f} s of processor time a page, {peak} MB at most")


if __name__ == "__main__":
    main(*sys.argv[1:])
