import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import chunking, readers
from corpus.boilerplate import Boilerplate
from corpus.cleaning import clean
from corpus.page import UnreadableError
from corpus.readers.tables import read_rows
from corpus.readers.text import decode

from . import samples
from .samples import FEES

FEE_TABLE = "| Permit | Term | Fee |\n| --- | --- | --- |\n| Car | Fall | $231 |\n| Motorcycle | Fall | $94 |"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
SENTENCE = "Permits are sold online and at the parking office on every working day."


@given(
    st.lists(
        st.sampled_from(["Café", "It’s", "£20", "©2025", "ÀÉ", "a", "–", "€5", "Peña"]),
        min_size=1,
        max_size=4,
    )
)
def test_short_text_is_the_same_in_every_encoding(words):
    text = " ".join(words) + "\n"
    assert {decode(text.encode(encoding)) for encoding in ENCODINGS} == {text}
    assert decode(f"\ufeff{text}".encode("utf-16-be")) == text


@pytest.mark.parametrize(
    ("head", "content_type"),
    [(b"", "text/html; charset=UTF-8"), (b'<meta charset="utf-8">', ""), (b"\xef\xbb\xbf", "")],
)
def test_one_bad_byte_does_not_garble_text_that_declares_its_charset(head, content_type):
    assert decode(head + "It’s £20 ".encode() + b"\x92", content_type).endswith("It’s £20 \ufffd")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Café\n\nOpen 8–5.\n"),
        ("a.html", "<h1>Café</h1>\n<pre>8–5\n9–4</pre>"),
        ("a.csv", 'Café,Hours\nA,"8\n–5"\n'),
    ],
)
def test_encoding_and_line_endings_change_nothing(name, text):
    versions = [
        text.replace("\n", end).encode(encoding) for end in ("\n", "\r\n", "\r") for encoding in ENCODINGS
    ]
    (markdown,) = {readers.read(version, name).markdown for version in versions}
    assert "Café" in markdown


@pytest.mark.parametrize(
    ("line", "url"),
    [
        ("**Source:** https://example.edu/a \r\n\r\n---", "https://example.edu/a"),
        (
            "Source: https://example.edu/news?tag=best colleges",
            "https://example.edu/news?tag=best%20colleges",
        ),
        ("Source: the registrar", ""),
    ],
)
def test_a_source_line_gives_the_url(line, url):
    page = readers.read(f"{line}\nWords.".encode(), "a.md")
    assert (page.url, page.markdown == "Words.") == (url, bool(url))


CELLS = st.text('ab1é ,;"\n\t|', min_size=1, max_size=8).map(lambda text: f"x{' '.join(text.split())}x")


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_rows_come_back_whatever_the_separator(rows, separator):
    rows = [["name", "room", "phone"], *rows]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    assert [row.cells for row in read_rows(file.getvalue().encode(), "a.csv")] == rows


def test_rows_know_their_line_past_empty_and_wrapped_ones():
    rows = read_rows(b'sep=;\nname;note\n\n;\nAda;"two\nlines"\nBo;x;\n', "a.csv")
    assert [(row.line, row.cells) for row in rows] == [
        (2, ["name", "note"]),
        (5, ["Ada", "two\nlines"]),
        (7, ["Bo", "x"]),
    ]


def test_a_title_above_the_header_is_not_the_header():
    page = readers.read(
        b"Fees for 2030,,\n,,\nPermit,Term,Fee\nCar,Fall,$231\nMotorcycle,Fall,$94\n", "fees.csv"
    )
    assert page.markdown == f"Fees for 2030\n\n{FEE_TABLE}"


def test_a_header_of_two_rows_becomes_one():
    page = readers.read(b"Exported,May 1\n,Fall,,Spring,\nPermit,Fee,Due,Fee,Due\nCar,1,2,3,4\n", "fees.csv")
    assert page.markdown.startswith(
        "Exported May 1\n\n| Permit | Fall Fee | Fall Due | Spring Fee | Spring Due |"
    )


def test_a_workbook_reads_as_it_is_shown():
    def adjust(workbook):
        sheet = workbook["Fees"]
        sheet["B2"].number_format, sheet["C2"].number_format = '"$"#,##0.00', "0%"
        sheet.merge_cells("A2:A3")
        workbook["Salaries"].sheet_state = "hidden"

    rows = [["Term", "Fee", "Refund", "Due"], ["Fall", 1200, 0.5, date(2030, 8, 1)], [None, 3.0, None, None]]
    content = samples.xlsx(adjust, Fees=rows, Permits=FEES, Salaries=[["secret", 1]])
    text = readers.read(content, "fees.xlsx").markdown
    assert "## Fees\n" in text
    assert "| Fall | $1,200.00 | 50% | 2030-08-01 |\n| Fall | 3 |" in text
    assert text.endswith(f"## Permits\n\n{FEE_TABLE}")


def test_a_word_document_keeps_headings_lists_and_tables():
    page = readers.read(samples.docx("# Parking", "## Fees", FEES, "- Bring your ID"), "guide.docx")
    assert page.markdown == f"# Parking\n\n## Fees\n\n{FEE_TABLE}\n\n- Bring your ID"
    assert page.title == "Parking"


@pytest.mark.parametrize("table_style", [samples.RULED, []], ids=["ruled", "unruled"])
def test_a_pdf_keeps_headings_paragraphs_tables_and_pages(table_style):
    content = samples.pdf(["# Parking Guide", f"{SENTENCE} " * 3], ["## Fees", FEES], table_style=table_style)
    page = readers.read(content, "guide.pdf")
    assert page.title == "Parking Guide"
    assert page.markdown.split("\n\n") == [
        *("<!-- page 1 -->", "# Parking Guide", " ".join([SENTENCE] * 3)),
        *("<!-- page 2 -->", "## Fees", FEE_TABLE),
    ]


def test_a_pdf_loses_its_running_footer():
    content = samples.pdf([SENTENCE], [SENTENCE], [SENTENCE], footer="Parking Guide, page {}")
    text = readers.read(content, "guide.pdf").markdown
    assert text.count(SENTENCE) == 3
    assert "Parking Guide" not in text


@pytest.mark.parametrize(
    ("pages", "pictures"), [([SENTENCE, "Short."], []), ([None, SENTENCE, None], [1, 3])]
)
def test_a_partly_scanned_pdf_names_the_pages_to_recognise(pages, pictures):
    page = readers.read(samples.scanned_pdf(pages), "a.pdf")
    assert SENTENCE in page.markdown
    assert page.pictures == pictures


def test_a_heading_drawn_last_goes_above_its_own_text():
    def draw(canvas):
        for top, text in [(700, "Classes begin in August."), (500, "Classes begin in January.")]:
            canvas.drawString(72, top, text)
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, 530, "Spring")
        canvas.drawString(72, 730, "Fall")

    assert readers.read(samples.drawn_pdf(draw), "a.pdf").markdown.split("\n\n")[1:] == [
        *("# Fall", "Classes begin in August.", "# Spring", "Classes begin in January."),
    ]


def test_two_columns_are_read_one_after_the_other():
    def draw(canvas):
        for left, side in [(72, "left"), (320, "right")]:
            for n in range(6):
                canvas.drawString(left, 700 - 14 * n, f"{side} column words")

    words = readers.read(samples.drawn_pdf(draw), "a.pdf").markdown.split()
    assert [word for word in words if word in ("left", "right")] == ["left"] * 6 + ["right"] * 6


def test_a_page_turned_on_its_side_keeps_its_table():
    def draw(canvas):
        canvas.setPageRotation(90)
        canvas.rotate(90)
        for n, row in enumerate(FEES):
            for column, text in enumerate(row):
                canvas.drawString(100 + 130 * column, -200 - 16 * n, text)

    assert FEE_TABLE in readers.read(samples.drawn_pdf(draw), "a.pdf").markdown


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pptx", lambda: samples.docx(SENTENCE), "not saved by PowerPoint"),
        ("a.pdf", lambda: samples.pdf([SENTENCE], encrypt="secret"), "encrypted"),
        ("a.pdf", lambda: samples.pdf([SENTENCE])[:300], "corrupt"),
        ("a.docx", lambda: samples.docx(SENTENCE)[:3000], "corrupt"),
        ("a.docx", lambda: samples.xlsx(Fees=FEES), "not saved by Word"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", lambda: samples.zipped({"word/document.xml": b" " * 25_000_000}), "unpacks to more than"),
        ("a.xlsx", lambda: b"PK not really", "corrupt"),
        (
            "a.csv",
            lambda: b'name,note\nAda,"never closed\nBo,x\n',
            "Line 2 has a stray or unclosed quotation",
        ),
        ("a.txt", lambda: bytes(range(256)) * 4, "not text"),
        ("a.txt", lambda: b"", "empty"),
        ("a.txt", lambda: bytes(readers.MAX_FILE_BYTES + 1), "larger than 50 MB"),
        ("a.exe", lambda: b"MZ", "type is not one of"),
    ],
)
def test_a_bad_file_gets_its_cause(name, make, cause):
    with pytest.raises(UnreadableError, match=cause):
        readers.read(make(), name)


WHOLE = {
    "a.pdf": samples.pdf(["# Fees", FEES], pageCompression=0),
    "a.xlsx": samples.xlsx(Fees=FEES),
    "a.docx": samples.docx(FEES),
}


@given(st.sampled_from(sorted(WHOLE)), st.integers(0, 2500), st.binary(min_size=1, max_size=8))
def test_a_damaged_file_is_read_or_refused_with_a_cause(name, place, noise):
    content = WHOLE[name][:place] + noise + WHOLE[name][place + len(noise) :]
    try:
        assert readers.read(content, name).name == name
    except UnreadableError as error:
        assert str(error).startswith("It")


def test_a_real_calendar_puts_each_date_under_its_own_term(shared_data):
    path = shared_data / "documents" / "cmu-2023-2024-academic-calendar-list-view.pdf"
    pieces = chunking.split(readers.read(path.read_bytes(), path.name).markdown)
    (piece,) = [piece for piece in pieces if "| May 12 | Su | Commencement |" in piece.text]
    assert (piece.page, piece.section.split(" > ")[-1]) == (2, "Spring 2024 Semester (S24)")
    assert "| Date | Day | Event |" in piece.text


@pytest.mark.parametrize("line", ["# of years: ____", "# Of Guests", "# 12 is the bus", "# Enrolled: 40"])
def test_a_number_sign_in_plain_text_makes_no_heading(line):
    cleaned = clean(readers.read(f"Lifeguards\n\n{line}\n".encode(), "a.txt"), Boilerplate())
    assert (cleaned.title, chunking.split(cleaned.text)[0].section) == ("Lifeguards", "")


def test_front_matter_gives_the_title():
    assert readers.read(b'---\ntitle: "Darkroom"\n---\nA pass is $55.', "a.md").title == "Darkroom"
