"""A PDF is read as its pages are seen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfbase.pdfmetrics import stringWidth

from corpus import readers

from . import samples

LINE = "The club fee is"
AFTER_LINE = 72 + stringWidth(f"{LINE} ", "Helvetica", 12)


def read(*steps):
    def draw(canvas):
        canvas.drawString(72, 700, LINE)
        for step in steps:
            canvas.saveState()
            step(canvas)
            canvas.restoreState()

    return readers.read(samples.drawn_pdf(draw), "a.pdf")


def text_of(*steps):
    return read(*steps).markdown.removeprefix("<!-- page 1 -->\n\n")


def old_fee(canvas):
    canvas.drawString(AFTER_LINE, 700, "$65")


def new_fee(canvas):
    canvas.drawString(AFTER_LINE + 24, 700, "$85")


@settings(max_examples=15)
@given(st.integers(1, 9999), st.integers(1, 9), st.floats(6, 9), st.floats(3, 5))
def test_a_raised_mark_never_joins_its_figure(fee, mark, size, rise):
    def draw(canvas):
        text = canvas.beginText(AFTER_LINE, 700)
        for words, font_size, lift in [(f"${fee}", 12, 0), (str(mark), size, rise), (", due now.", 12, 0)]:
            text.setFont("Helvetica", font_size)
            text.setRise(lift)
            text.textOut(words)
        canvas.drawText(text)

    assert text_of(draw) == f"{LINE} ${fee}{'⁰¹²³⁴⁵⁶⁷⁸⁹'[mark]}, due now."


def strike_annotation(canvas):
    left, right = AFTER_LINE, AFTER_LINE + 20
    corners = PDFArray([left, 710, right, 710, left, 697, right, 697])
    mark = {"Subtype": PDFName("StrikeOut"), "Rect": PDFArray([left, 697, right, 710]), "QuadPoints": corners}
    canvas._addAnnotation(PDFDictionary(mark))


@pytest.mark.parametrize(
    "strike",
    [
        lambda canvas: canvas.line(AFTER_LINE, 704, AFTER_LINE + 20, 704),
        lambda canvas: canvas.rect(AFTER_LINE, 703, 20, 0.6, stroke=0, fill=1),
        strike_annotation,
    ],
)
def test_struck_out_text_is_left_out(strike):
    assert text_of(old_fee, new_fee, strike) == f"{LINE} $85"


def test_underlined_text_stays():
    assert text_of(old_fee, lambda canvas: canvas.line(72, 698, 200, 698)) == f"{LINE} $65"


def white(canvas):
    canvas.setFillGray(1)
    old_fee(canvas)


def unpainted(canvas):
    canvas.drawString(AFTER_LINE, 700, "$65", mode=3)


def covered(canvas):
    old_fee(canvas)
    canvas.setFillGray(1)
    canvas.rect(AFTER_LINE - 1, 696, 24, 15, stroke=0, fill=1)


def clipped(canvas):
    path = canvas.beginPath()
    path.rect(0, 0, 9, 9)
    canvas.clipPath(path, stroke=0)
    canvas.drawString(72, 400, "$65")


@pytest.mark.parametrize(
    "hide", [white, unpainted, covered, clipped, lambda c: c.drawString(-90, 700, "$65")]
)
def test_hidden_text_is_left_out_and_its_file_is_not_offered(hide):
    page = read(hide, lambda canvas: canvas.drawString(AFTER_LINE, 700, "$85"))
    assert (page.markdown.endswith(f"\n{LINE} $85"), page.is_whole) == (True, False)


def test_white_text_on_a_dark_band_is_read():
    page = read(lambda canvas: canvas.rect(AFTER_LINE - 1, 696, 24, 15, fill=1), white)
    assert (page.markdown.endswith(f"{LINE} $65"), page.is_whole) == (True, True)


def test_a_comment_is_not_read_and_its_file_is_not_offered():
    page = read(lambda canvas: canvas.textAnnotation("Do not announce", Rect=(300, 300, 320, 320)))
    assert ("announce" in page.markdown, page.is_whole) == (False, False)


@pytest.mark.parametrize(("angle", "gray", "height"), [(45, 0, 300), (0, 0.85, 420), (0, 0, 685)])
def test_a_watermark_is_left_out(angle, gray, height):
    def watermark(canvas):
        canvas.setFont("Helvetica", 60)
        canvas.setFillGray(gray)
        canvas.translate(72, height)
        canvas.rotate(angle)
        canvas.drawString(0, 0, "PROOF")

    assert text_of(watermark) == LINE


def test_fields_are_read_where_they_stand():
    def form(canvas):
        canvas.drawString(AFTER_LINE, 700, "________ a year.")
        canvas.drawString(90, 600, "Meals are included")
        canvas.acroForm.textfield(value="$350", x=AFTER_LINE, y=696, width=50, height=16, borderWidth=0)
        canvas.acroForm.checkbox(checked=True, x=72, y=598, size=12)

    assert text_of(form) == f"{LINE} $350 a year.\n\n☒ Meals are included"


@pytest.mark.parametrize("angle", [90, 270])
def test_turned_headings_of_columns_read_forwards(angle):
    def grid(canvas):
        canvas.grid([72, 172, 212, 252], [500, 520, 540, 620])
        for height, row in [(526, ["Copper", "Yes", "No"]), (506, ["Silver", "No", "Yes"])]:
            for left, cell in zip([76, 176, 216], row, strict=True):
                canvas.drawString(left, height, cell)
        for left, name in [(192, "Late meals"), (232, "Guest pass")]:
            canvas.saveState()
            canvas.translate(left, 580)
            canvas.rotate(angle)
            canvas.drawCentredString(0, 0, name)
            canvas.restoreState()

    assert "|  | Late meals | Guest pass |\n| --- | --- | --- |\n| Copper | Yes | No |" in text_of(grid)


@pytest.mark.parametrize("frame", ["rect", "roundRect"])
def test_boxes_side_by_side_are_read_one_at_a_time(frame):
    def boxes(canvas):
        for left in (72, 232):
            getattr(canvas, frame)(left, 540, 150, 60, *[6] * (frame == "roundRect"))
        for height, row in [(580, ["Art 1", "Law 2"]), (560, ["needs Ink", "needs Latin"])]:
            canvas.drawString(80, height, row[0])
            canvas.drawString(240, height, row[1])

    assert " ".join(text_of(boxes).split()).endswith("Art 1 needs Ink Law 2 needs Latin")
