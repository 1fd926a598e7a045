"""Times each reader on a made-up file of a usual size, and on one ten times that.

python -m benchmarks.readers
"""

import time

import pptx

from corpus import readers
from corpus.boilerplate import Boilerplate
from corpus.cleaning import clean
from tests.corpus import samples

SENTENCE = "Permit {} is sold online and at the parking office on every working day of the term."


def blocks(number: int) -> list:
    return [f"## Section {number}", *(SENTENCE.format(n) for n in range(10)), samples.FEES]


def slides(count: int) -> bytes:
    deck = pptx.Presentation()
    for number in range(count):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = (
            f"Slide {number}",
            "\n".join(blocks(number)[1:6]),
        )
    return samples.saved(deck.save)


def cards(count: int) -> bytes:
    card = '<div class="card"><b>Label</b><h3>Card</h3><p>{}</p><p class="old">Old</p></div>'
    return (
        f"<style>.old{{display:none}}</style>{''.join(card.format(SENTENCE) for _ in range(count))}".encode()
    )


FILES = [
    ("a.pdf", 10, "pages", lambda count: samples.pdf(*map(blocks, range(count)))),
    (
        "a.docx",
        10,
        "pages",
        lambda count: samples.docx(*(block for n in range(count) for block in blocks(n))),
    ),
    ("a.pptx", 20, "slides", slides),
    ("a.xlsx", 500, "rows", lambda count: samples.xlsx(A=[[f"Lot {n}", "Fall", n] for n in range(count)])),
    ("a.html", 200, "cards", cards),
    ("a.md", 500, "paragraphs", lambda count: f"{SENTENCE} ~~Old~~ <!-- note -->\n\n".encode() * count),
]


def seconds(content: bytes, name: str) -> float:
    started = time.process_time()
    clean(readers.read(content, name), Boilerplate())
    return time.process_time() - started


def main() -> None:
    for name, count, unit, make in FILES:
        seconds(make(1), name)  # loads the libraries
        usual, large = seconds(make(count), name), seconds(make(10 * count), name)
        print(f"{name[2:]:5} {count} {unit}: {usual:.2f} s; ten times that: {large:.2f} s")


if __name__ == "__main__":
    main()
