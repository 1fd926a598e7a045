"""Form fields and markup, which a PDF keeps apart from its pages."""

from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .drawing import Corners, wide_text

UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
# Their text is on the page, or only describes them.
NOT_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_POPUP)


class Annotations(NamedTuple):
    tick_boxes: list[tuple[str, Corners]]
    conceals: bool


def flatten(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> Annotations:
    """Draw them into the page, which has to be loaded again to show it. Nothing is saved."""
    boxes, conceals, draws = [], False, False
    for n in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, n)
        kind, is_shown = (
            raw.FPDFAnnot_GetSubtype(annotation),
            not raw.FPDFAnnot_GetFlags(annotation) & UNSHOWN,
        )
        field = raw.FPDFAnnot_GetFormFieldType(document.formenv, annotation) if document.formenv else None
        conceals |= _is_comment(annotation, kind, is_shown=is_shown)
        if field in TICKED and is_shown:
            edges = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, edges)
            is_off = wide_text(raw.FPDFAnnot_GetStringValue, annotation, b"AS") in ("", "Off")
            boxes.append(("☐" if is_off else "☒", (edges.left, edges.bottom, edges.right, edges.top)))
        is_control = field in (*TICKED, raw.FPDF_FORMFIELD_PUSHBUTTON)
        if is_control or not is_shown or kind in (raw.FPDF_ANNOT_WATERMARK, raw.FPDF_ANNOT_TEXT):
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        draws |= kind != raw.FPDF_ANNOT_LINK
        raw.FPDFPage_CloseAnnot(annotation)
    if draws:
        page.render(scale=8 / max(page.get_size()))  # gives a look to those that were saved without one
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return Annotations(boxes, conceals)


def _is_comment(annotation: Any, kind: int, *, is_shown: bool) -> bool:
    def has(key: bytes) -> bool:
        return raw.FPDFAnnot_GetStringValue(annotation, key, None, 0) > 2

    if kind == raw.FPDF_ANNOT_FILEATTACHMENT:
        return True
    return (has(b"Contents") or has(b"V")) and (kind not in NOT_COMMENTS or not is_shown)
