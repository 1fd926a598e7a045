"""Cal Poly Pomona's scrapers, installed paused on the first start."""

from .credentials import Scheme
from .models import Scraper
from .schedules import Schedule


def install() -> None:
    presets = [
        Scraper(
            name="cpp.edu site",
            start_urls="https://www.cpp.edu/",
            page_budget=15_000,
            schedule=Schedule.WEEKLY,
        ),
        Scraper(
            name="Course catalog",
            start_urls="https://catalog.cpp.edu/",
            include="/index.php*\n/content.php*\n/preview_program.php*\n/preview_course_nopop.php*",
            exclude="*&print*",
            page_budget=10_000,
            schedule=Schedule.WEEKLY,
        ),
        Scraper(
            name="Faculty directory",
            start_urls="https://www.cpp.edu/faculty/\nhttps://www.cpp.edu/academics/colleges-departments.shtml",
            include="\n".join(
                f"/{part}/*"
                for part in (
                    "faculty",
                    "agri",
                    "cba",
                    "ceis",
                    "class",
                    "collins",
                    "engineering",
                    "env",
                    "sci",
                )
            ),
            exclude="*/news/*\n*.pdf",
            page_budget=5000,
            schedule=Schedule.MONTHLY,
        ),
        Scraper(
            name="Financial aid",
            start_urls="https://www.cpp.edu/financial-aid/",
            include="/financial-aid/*\n*scholarship*",
            schedule=Schedule.QUARTERLY,
        ),
        # The schedule has no public API: campus IT supplies the address of an export, and its token.
        Scraper(
            name="BroncoDirect schedule",
            kind=Scraper.Kind.JSON,
            start_urls="https://cmsweb.cms.cpp.edu/",
            fills="sections",
            credential_scheme=Scheme.BEARER,
            schedule=Schedule.SEMESTER,
        ),
    ]
    for scraper in presets:
        scraper.paused = True
        scraper.save()
