"""Photos and scans of text. Each is read as a PDF whose pages are pictures."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, ImageSequence

from corpus.page import Page, UnreadableError

from .pdf import page_of
from .pdf.spans import Sheet
from .recognition import LONGEST_SIDE_PIXELS

FORMATS = ("PNG", "JPEG", "TIFF", "WEBP")
MAX_PIXELS = 60_000_000
MAX_FRAMES = 50
LEAST_SIDE_PIXELS = 30


def read(content: bytes, name: str) -> Page:
    with _frames(content) as frames:
        count = sum(1 for _ in frames)
    # A photo may carry where it was taken, or its uncropped preview, so it is never offered for download.
    return page_of([Sheet(1, [], is_picture=True, conceals=True)] * count, content, name)


def as_pdf(content: bytes) -> bytes:
    with _frames(content) as frames:
        first, *others = map(_on_paper, frames)
        first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=others, quality=95)
    return file.getvalue()


@contextmanager
def _frames(content: bytes) -> Iterator[Iterator[Image.Image]]:
    """A fax has a frame for each page. A phone's further frames are previews."""
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
            yield (_within_limits(frame, number) for number, frame in enumerate(frames, 1))
    except UnreadableError:
        raise
    except Image.DecompressionBombError as error:
        raise UnreadableError(f"It has more than {MAX_PIXELS:,} pixels.") from error
    except Exception as error:  # the library reports damage with errors of every type
        raise UnreadableError("It is corrupt, or is not a picture.") from error


def _within_limits(frame: Image.Image, number: int) -> Image.Image:
    if number > MAX_FRAMES:
        raise UnreadableError(f"It has more than {MAX_FRAMES} pages. Save it as a PDF.")
    if frame.width * frame.height > MAX_PIXELS:
        raise UnreadableError(f"It has more than {MAX_PIXELS:,} pixels.")
    if min(frame.size) < LEAST_SIDE_PIXELS:
        raise UnreadableError("It is too small to hold text.")
    return frame


def _on_paper(frame: Image.Image) -> Image.Image:
    upright = ImageOps.exif_transpose(frame).convert("RGBA")
    upright.thumbnail((LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS))
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("L")
