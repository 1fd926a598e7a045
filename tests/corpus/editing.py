"""The admin's content screens, used as an editor uses them."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from corpus.ingest import ingest_page
from corpus.models import Document, Origin
from corpus.page import Page
from corpus.search import search

LIST = "/admin/corpus/document/"
SITE = "https://www.example.edu"


def crawled(path, text, origin=Origin.SCRAPER, title=None):
    result = ingest_page(Page(f"# {title or f'Page {path}'}\n\n{text}", SITE + path), origin)
    return Document.objects.get(pk=result.document_id)


def upload(client, files, query="", **fields):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(f"{LIST}add/{query}", {"files": uploads, **fields}, follow=True)


def paste(client, query="", **fields):
    return client.post(f"{LIST}add/?way=paste{query}", fields, follow=True)


def choose(client, asked, label=None):
    """Answer "Does this replace something?" with the option of this label, or else the suggested one."""
    options = re.findall(
        r'name="(page-\d+)" value="([^"]+)" ?(checked)?>(.*?)</label>', asked.text, re.DOTALL
    )
    chosen = {
        name: value
        for name, value, checked, text in options
        if (label in unescape(re.sub("<.*?>", "", text)) if label else checked)
    }
    assert chosen, "nothing was asked"
    return client.post(asked.request["PATH_INFO"], chosen, follow=True)


def found(question):
    return [hit.url for hit in search(question, rerank=False).hits]


def prices():
    """Every price that search can return."""
    hits = search("permit", rerank=False).hits
    return sorted(price for hit in hits for price in re.findall(r"\$\d+", hit.markdown))


def states():
    return {document.url.removeprefix(SITE): document.state for document in Document.objects.all()}
