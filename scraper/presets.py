"""Cal Poly Pomona's scrapers, installed paused on the first start."""

from campus.presets import is_its_address

from .credentials import Scheme
from .models import Scraper
from .schedules import Schedule


def _scrapers() -> list[Scraper]:
    return [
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


def install() -> None:
    for scraper in _scrapers():
        if not Scraper.objects.filter(name=scraper.name).exists():
            scraper.paused = True
            scraper.save()


def withdraw() -> None:
    """One that has run, or was given a credential, is kept and paused."""
    for scraper in Scraper.objects.all():
        if scraper.starts and all(map(is_its_address, scraper.starts)):
            scraper.paused = True
            scraper.save()
    for preset in _scrapers():
        unused = Scraper.objects.filter(runs=None, sealed_secret="")
        unused.filter(name=preset.name, start_urls=preset.start_urls).delete()


bring_back = install
