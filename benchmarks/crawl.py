"""Times `broncobot crawl` on a loopback site made of real pages, in a fresh home and with no embedding.

Each page is a copy of one of the HTML files given, with text of its own and its links kept on the site.
"""

import argparse
import re
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

import psutil

from tests.running import Installation
from tests.scraper.site import Answer, Hit, Site

REAL_PAGES = Path(__file__).resolve().parents[2] / "shared" / "data" / "html"
MIN_BYTES = 20_000  # smaller files there are fragments
CHUNKS = "print(*Chunk.objects.values_list('text_hash', flat=True))"


def template(html: str, pages: int) -> str:
    """NUMBER stands where copies differ. Text that they shared would be dropped as navigation."""
    html = re.sub(r"(?i)<base\b[^>]*>|<link[^>]*canonical[^>]*>", "", html)
    html = re.sub(
        r"""\b(href|src)=(["'])(?!https?:|#|mailto:|tel:)(.*?)\2""",
        lambda link: f'{link[1]}="/page/{zlib.crc32(link[3].encode()) % pages}"',
        html,
    )
    html = re.sub(r"(?<=>)([^<>]*\w[^<>]*)(?=</(?:p|li|td|a|h\d|title)>)", r"\1 NUMBER", html)
    return html.replace("</body>", "CHILDREN</body>")


def build(site: Site, templates: list[str], pages: int) -> None:
    def answer(hit: Hit) -> Answer:
        if not (found := re.fullmatch(r"/page/(\d+)", hit.path)):
            return Answer(status=404)
        number = int(found[1])
        children = "".join(f'<a href="/page/{n % pages}"></a>' for n in range(5 * number + 1, 5 * number + 6))
        word = "".join(chr(ord("a") + int(digit)) for digit in found[1])
        body = templates[number % len(templates)].replace("NUMBER", word).replace("CHILDREN", children)
        return Answer(body)

    site["*"] = answer


def crawl(label: str, installation: Installation, pages: int) -> None:
    started = time.perf_counter()
    crawler_peak = all_peak = 0
    cpu: dict[int, float] = {}
    with tempfile.TemporaryFile("w+") as output:
        command = installation.start("crawl", "Benchmark", stdout=output)
        parent = psutil.Process(command.pid)
        while command.poll() is None:
            with suppress(psutil.Error):
                processes = [parent, *parent.children(recursive=True)]
                crawler = [each for each in processes if each.name() != "postgres"]
                crawler_peak = max(crawler_peak, sum(each.memory_info().rss for each in crawler))
                all_peak = max(all_peak, sum(each.memory_full_info().pss for each in processes))
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in processes}
            time.sleep(0.5)
        seconds = time.perf_counter() - started
        output.seek(0)
        summary = output.read().splitlines()[-1]
    if command.returncode:
        raise SystemExit(summary)
    print(
        f"{label}: {pages / seconds:.1f} pages/s ({seconds:.1f} s in all, {sum(cpu.values()):.1f} s of CPU)"
        f"; peak {crawler_peak / 1e6:.0f} MB, {all_peak / 1e6:.0f} MB with PostgreSQL\n  {summary}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--html", type=Path, default=REAL_PAGES, help="a folder of saved pages")
    options = parser.parse_args()
    files = [file for file in sorted(options.html.glob("*.html")) if file.stat().st_size >= MIN_BYTES]
    if not files:
        parser.error(f"{options.html} holds no whole HTML pages")
    templates = [template(file.read_text(errors="replace"), options.pages) for file in files]
    print(f"{options.pages} pages, {sum(map(len, templates)) / len(templates) / 1000:.0f} kB on average")

    with Site() as site, tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder) / "home", BRONCOBOT_PRIVATE_HOSTS=site.host)
        fields = {"start_urls": f"{site.url}/page/0", "delay": 0, "page_budget": 2 * options.pages}
        installation.shell(f"Scraper.objects.create(name='Benchmark', **{fields})")
        build(site, templates, options.pages)
        crawl("first crawl", installation, options.pages)
        texts = set(installation.shell(CHUNKS).split())
        crawl("again, with conditional requests", installation, options.pages)
        site.conditional = False
        crawl("again, with every page sent whole", installation, options.pages)
        new = set(installation.shell(CHUNKS).split()) - texts
        print(f"{len(texts)} texts to embed after the first crawl, {len(new)} more after the other two")


if __name__ == "__main__":
    main()
