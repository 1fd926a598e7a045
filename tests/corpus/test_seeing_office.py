"""Word, Excel and PowerPoint files are read as they are seen."""

import docx
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from pptx.util import Inches

from corpus import readers
from corpus.page import UnreadableError
from corpus.readers import slides

from . import samples
from .samples import FEES
from .test_reading_files import FEE_TABLE

NS = nsdecls("w")


def word(*steps):
    document = docx.Document()
    paragraph = document.add_paragraph("Keys are due ")
    for step in steps:
        step(document, paragraph)
    return readers.read(samples.saved(document.save), "a.docx")


def run_with(setting, text="never"):
    return lambda _, paragraph: setattr(paragraph.add_run(text).font, setting, True)


def styled(setting):
    def step(document, paragraph):
        base, style = (document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER) for name in ("Base", "Note"))
        style.base_style = base
        setattr(base.font, setting, True)
        paragraph.add_run("never", style)

    return step


def xml(markup):
    return lambda _, paragraph: paragraph._p.append(parse_xml(markup))


def white(_, paragraph):
    paragraph.add_run("never").font.color.rgb = RGBColor(255, 255, 255)


@pytest.mark.parametrize(
    ("step", "is_whole"),
    [
        (run_with("strike"), True),
        (run_with("double_strike"), True),
        (styled("strike"), True),
        (run_with("hidden"), False),
        (styled("hidden"), False),
        (white, False),
        (xml(f"<w:del {NS}><w:r><w:delText>never</w:delText></w:r></w:del>"), False),
        (lambda document, paragraph: document.add_comment(paragraph.runs, "never"), False),
    ],
)
def test_word_text_that_is_struck_or_unseen_is_left_out(step, is_whole):
    page = word(step, lambda _, paragraph: paragraph.add_run("May 15."))
    assert (page.markdown, page.is_whole) == ("Keys are due May 15.", is_whole)


def test_a_mark_raised_by_a_style_stays_apart():
    assert word(styled("superscript")).markdown == "Keys are due (never)"


def test_word_margins_are_read_once_without_page_numbers_or_unused_ones():
    def margins(document, _):
        section = document.sections[0]
        section.header.paragraphs[0].text = "Choir Office"
        footer = section.footer.paragraphs[0]
        footer.text = "555-010-7788 | Page "
        footer._p.append(parse_xml(f'<w:fldSimple {NS} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
        section.first_page_header.paragraphs[0].text = "An old letterhead"
        document.add_section()

    page = word(margins)
    assert (page.markdown, page.is_whole) == ("Choir Office\n\n555-010-7788\n\nKeys are due", False)


def test_word_lists_have_the_numbers_on_the_page():
    def lists(document, _):
        levels = "".join(
            f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
            f'<w:lvlText w:val="{text}"/></w:lvl>'
            for n, (kind, text) in enumerate([("decimal", "%1."), ("lowerLetter", "%1(%2)")])
        )
        restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
        for part in [
            f'<w:abstractNum {NS} w:abstractNumId="90">{levels}</w:abstractNum>',
            f'<w:num {NS} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
            f'<w:num {NS} w:numId="91"><w:abstractNumId w:val="90"/>{restart}</w:num>',
        ]:
            document.part.numbering_part.element.append(parse_xml(part))
        for list_id, depth in [(90, 0), (90, 1), (90, 1), (0, 0), (90, 0), (90, 1), (91, 0), (91, 0)]:
            numbered = document.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
            numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = depth, list_id

    assert word(lists).markdown.replace("x", "").split()[3:] == [
        "1.",
        "1(a)",
        "1(b)",
        "2.",
        "2(a)",
        "7.",
        "8.",
    ]


def workbook(adjust=lambda sheet: None, rows=FEES):
    return readers.read(samples.xlsx(lambda book: adjust(book["A"]), A=rows), "a.xlsx")


def setting(*path, **values):
    def adjust(sheet):
        target = getattr(sheet, path[0])[path[1]] if path[1:] else sheet[path[0]]
        sheet[{"row_dimensions": "A4", "column_dimensions": "D2"}.get(path[0], path[0])] = "secret"
        for name, value in values.items():
            setattr(target, name, value)

    return adjust


@pytest.mark.parametrize(
    ("adjust", "is_whole"),
    [
        (lambda sheet: None, True),
        (setting("D2", font=Font(strike=True)), True),
        (setting("row_dimensions", 4, hidden=True), False),
        (setting("row_dimensions", 4, height=0.75), False),
        (setting("column_dimensions", "D", hidden=True), False),
        (setting("D2", number_format=";;;"), False),
        (setting("D2", font=Font(color="FFFFFF")), False),
        (setting("D2", font=Font(color="FF0000"), fill=PatternFill("solid", "FF0000")), False),
        (lambda sheet: setattr(sheet.parent.create_sheet("Pay"), "sheet_state", "veryHidden"), False),
        (lambda sheet: setattr(sheet["A2"], "comment", Comment("secret", "Ada")), False),
    ],
)
def test_a_workbook_gives_only_what_it_shows(adjust, is_whole):
    page = workbook(adjust)
    assert (page.markdown, page.is_whole) == (FEE_TABLE, is_whole)


@settings(max_examples=15)
@given(st.sets(st.integers(2, 6)), st.sets(st.sampled_from("BCD")))
def test_exactly_the_open_cells_are_read(rows, columns):
    def hide(sheet):
        for row in rows:
            sheet.row_dimensions[row].hidden = True
        for column in columns:
            sheet.column_dimensions[column].hidden = True

    text = workbook(hide, [[f"{column}{row}" for column in "ABCD"] for row in range(1, 7)]).markdown
    shown = [f"{c}{r}" for r in range(1, 7) for c in "ABCD" if r not in rows and c not in columns]
    assert [word for word in text.split() if word.isalnum()] == shown


def test_part_of_a_cell_may_be_struck_out_or_raised():
    runs = [
        TextBlock(InlineFont(strike=True), "$65"),
        " $85",
        TextBlock(InlineFont(vertAlign="superscript"), "1"),
    ]
    assert workbook(rows=[["Club", "Fee"], ["Chess", CellRichText(runs)]]).markdown.endswith(
        "| Chess | $85¹ |"
    )


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1234.5, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "$1,235"),
        (2.6, "0", "3"),
        (3, '0" units"', "3 units"),
        (2134, "00000", "02134"),
        (5550107788, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(555) 010-7788"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "General", "2.5"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(value, number_format, shown):
    page = workbook(
        lambda sheet: setattr(sheet["B2"], "number_format", number_format), [["A", "B"], ["x", value]]
    )
    assert page.markdown.endswith(f"| x | {shown} |")


FINES = "| Citation | Fine |\n| --- | --- |\n| Ramp | $30 |\n| Gate | $40 |"


@pytest.mark.parametrize(
    ("rest", "read"),
    [
        ("\nCitation,Fine\nRamp,$30\nGate,$40", f"\n\n{FINES}"),
        (",,\nFines\nCitation,Fine\nRamp,$30\nGate,$40", f"\n\n### Fines\n\n{FINES}"),
        ("\nCar,Spring,$240\nVan,Spring,$9", "\n| Car | Spring | $240 |\n| Van | Spring | $9 |"),
    ],
)
def test_a_second_table_has_its_own_header_and_a_second_group_of_rows_does_not(rest, read):
    first = "".join(f"{','.join(row)}\n" for row in FEES)
    assert readers.read(f"{first}{rest}".encode(), "a.csv").markdown == FEE_TABLE + read


def test_tables_side_by_side_are_read_one_at_a_time():
    rows = [
        [*fee, None, *fine]
        for fee, fine in zip(FEES, [["Citation", "Fine"], ["Ramp", "$30"], ["Gate", "$40"]], strict=True)
    ]
    assert workbook(rows=rows).markdown == f"{FEE_TABLE}\n\n{FINES}"


def deck(*steps):
    presentation = pptx.Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Parking", "Buy online\nShow it"
    for step in steps:
        step(presentation, slide)
    return readers.read(samples.saved(presentation.save), "a.pptx")


def add_box(slide, text, left, top):
    box = slide.shapes.add_textbox(Inches(left), Inches(top), Inches(3), Inches(1))
    box.text = text
    return box


def hidden_slide(presentation, _):
    slide = presentation.slides.add_slide(presentation.slide_layouts[1])
    slide.shapes.title.text = "secret"
    slide.element.set("show", "0")


def struck_box(_, slide):
    add_box(slide, "secret", 1, 6).text_frame.paragraphs[0].runs[0].font._element.set("strike", "sngStrike")


@pytest.mark.parametrize(
    ("step", "is_whole"),
    [
        (struck_box, True),
        (hidden_slide, False),
        (lambda _, slide: setattr(slide.notes_slide.notes_text_frame, "text", "secret"), False),
        (lambda _, slide: add_box(slide, "secret", -4, 1), False),
        (lambda _, slide: add_box(slide, "secret", 1, 1).element[0][0].set("hidden", "1"), False),
    ],
)
def test_slides_give_only_what_the_audience_sees(step, is_whole):
    page = deck(step)
    assert (page.title, page.markdown) == ("Parking", "## Parking\n\n- Buy online\n- Show it")
    assert page.is_whole == is_whole


@settings(max_examples=8)
@given(st.permutations([("Fall", 1, 1), ("a\nb", 1, 2), ("Spring", 5, 1), ("c\nd", 5, 2)]))
def test_boxes_on_a_slide_are_read_by_column_in_whatever_order_they_were_drawn(boxes):
    def second(presentation, _):
        slide = presentation.slides.add_slide(presentation.slide_layouts[6])
        for box in boxes:
            add_box(slide, *box)
        table = slide.shapes.add_table(3, 3, Inches(1), Inches(4), Inches(7), Inches(2)).table
        for cell, text in zip(table.iter_cells(), [text for row in FEES for text in row], strict=True):
            cell.text = text

    assert deck(second).markdown.endswith(f"## Slide 2\n\nFall\n\na\nb\n\nSpring\n\nc\nd\n\n{FEE_TABLE}")


def test_too_many_slides_are_refused(monkeypatch):
    monkeypatch.setattr(slides, "MAX_SLIDES", 1)
    with pytest.raises(UnreadableError, match="more than 1 slides"):
        deck(hidden_slide)


def test_a_bold_row_opens_a_table_only_if_it_is_not_data():
    def embolden(sheet):
        for cell in (*sheet[1], *sheet[3], *sheet[5]):
            cell.font = Font(bold=True)

    dates = [["Event", "Date"], ["Start", "Aug 20"], ["Holiday", "Sep 2"], ["Finals", "Dec 9"]]
    text = workbook(embolden, [*dates, ["Citation", "Fine"], ["Ramp", "$30"], ["Gate", "$40"]]).markdown
    assert text.endswith(f"| Holiday | Sep 2 |\n| Finals | Dec 9 |\n\n{FINES}")
