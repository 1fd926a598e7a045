"""Builds small files of each type, as their own programs would save them."""

import io
import tarfile
import zipfile

import docx as python_docx
import openpyxl
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

FEES = [["Permit", "Term", "Fee"], ["Car", "Fall", "$231"], ["Motorcycle", "Fall", "$94"]]
RULED = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def pdf(*pages, table_style=RULED, footer="", **options):
    """Each page is a list of paragraphs, "# headings", "## subheadings" and tables (lists of rows)."""
    styles = getSampleStyleSheet()

    def flowable(block):
        if isinstance(block, list):
            return Table(block, colWidths=130, style=table_style, spaceBefore=12, spaceAfter=12)
        level = len(block) - len(block.lstrip("#"))
        return Paragraph(block.lstrip("# "), styles[f"Heading{level}" if level else "BodyText"])

    def foot(canvas, document):
        canvas.drawString(72, 30, footer.format(document.page))

    story = [part for page in pages for part in [*map(flowable, page), PageBreak()]]
    return saved(lambda file: SimpleDocTemplate(file, **options).build(story, foot, foot))


def drawn_pdf(draw):
    def save(file):
        canvas = Canvas(file)
        draw(canvas)
        canvas.save()

    return saved(save)


def scanned_pdf(pages=(None,)):
    """Each page is a line of typed text, or None for a scan."""

    def draw(canvas):
        for text in pages:
            if text:
                canvas.drawString(72, 700, text)
            else:
                canvas.drawImage(ImageReader(Image.new("L", (60, 80), 200)), 0, 0, 595, 842)
                canvas.drawString(400, 20, "Scanned by a phone")
            canvas.showPage()

    return drawn_pdf(draw)


def docx(*blocks):
    document = python_docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(len(block), len(block[0]))
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif block.startswith("#"):
            document.add_heading(block.lstrip("# "), block.count("#"))
        else:
            document.add_paragraph(
                block.removeprefix("- "), "List Bullet" if block.startswith("- ") else None
            )
    return saved(document.save)


def xlsx(adjust=lambda workbook: None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    adjust(workbook)
    return saved(workbook.save)


def zipped(files):
    def save(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return saved(save)


def tarred(files, compression="gz"):
    def save(file):
        with tarfile.open(fileobj=file, mode=f"w:{compression}") as archive:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))

    return saved(save)
