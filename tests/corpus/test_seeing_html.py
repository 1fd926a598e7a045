"""A web page is read as a visitor sees it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import readers
from corpus.page import UnreadableError

from .test_reading_html import URL, markdown, read_page

SCRIPT = '<script src="site.js"></script>'
AFTER = "<p>Lockers cost $35 a term, and are rented at the transit office.</p>"


@pytest.mark.parametrize(
    "old",
    [
        '<span style="TEXT-DECORATION: underline line-through">$20</span>',
        '<font style="text-decoration-line:line-through">$20</font>',
        '<style>.c3{text-decoration:line-through}</style><span class="c1 c3">$20</span>',
        '<span class="text-decoration-line-through">$20</span>',
        '<div class="alert" id="closure" hidden>It costs $20</div>',
        '<div class="panel-content d-none">It costs $20</div>',
        '<h2>News</h2><div style="display:none">It costs $20</div>',
        "<style>@media screen{main .old, #x{display:none!important}} .old{display:block}</style>"
        '<p class="old">It costs $20</p>',
        '<style>@media print{p{display:block}} p.old{visibility:hidden}</style><p class="old">$20</p>',
        '<table><tr><td>New<td>$35<tr style="display:none"><td>Old<td>$20</table>',
        """<div id="old" hidden>It costs $20 <a href="#old">Close</a></div>""",
        """<div id="notice" hidden>It costs $20</div><script>b.onclick = () => hide("notice")</script>""",
        "<dialog>It costs $20</dialog>",
        '<p style="position:absolute;left:-9999px">It costs $20</p>',
        '<p style="font-size:0px">It costs $20</p>',
        '<div style="height:0;overflow:hidden">It costs $20</div>',
    ],
)
def test_what_is_struck_out_or_switched_off_is_left_out(old):
    text = markdown(f"<main>{old}{AFTER}</main>{SCRIPT}")
    assert "$35 a term" in text
    assert "$20" not in text


@pytest.mark.parametrize(
    "folded",
    [
        '<a href="#fees">Fees</a><p>a</p><div class="alert" id="fees" hidden>Pay $20</div>',
        """<p>Read <b onclick="show('m')">on</b>.</p><div id="m" style="display:none">Pay $20</div>""",
        '<h3><button>Fees</button></h3><div style="display:none">Pay $20</div>',
        '<h3>How much?</h3><div class="hidden">Pay $20</div>',
        "<h3>Fall</h3><div hidden>Pay $20</div><h3>Spring</h3><div hidden>Pay $25</div>",
        '<div class="accordion-body" hidden>Pay $20</div>',
        '<div class="d-none d-md-block">Pay $20</div>',
        '<style>.a{display:none} @media (min-width:40em){.a{display:block}}</style><p class="a">Pay $20</p>',
        '<style>@media (max-width:40em){.a{display:none}}</style><p class="a">Pay $20</p>',
        '<style>.t i{display:none} .t:hover i{display:inline}</style><p class="t">Fee <i>Pay $20</i></p>',
        '<style>.a{display:none} .a.on{display:block}</style><p class="a on">Pay $20</p>',
        '<p style="opacity:0">Pay $20</p>',
    ],
)
def test_what_a_visitor_can_bring_up_is_kept(folded):
    assert "Pay $20" in markdown(f"<main>{folded}{AFTER}</main>{SCRIPT}")


@pytest.mark.parametrize(
    "mark",
    [
        '<span style="vertical-align:super">1</span>',
        '<a class="note" href="#n1">1</a>',
        '<sup><a href="#n1">[1]</a></sup>',
    ],
)
def test_a_footnote_mark_stays_apart_from_its_figure(mark):
    assert markdown(f"<p>It is $250{mark} a year</p>") == "It is $250¹ a year"


@pytest.mark.parametrize(
    ("icon", "read"),
    [
        ('<img src="y.png" alt="Yes">', "Yes"),
        ("<svg><title>Included</title><path/></svg>", "Included"),
        ('<i class="fa fa-check" aria-label="Offered"></i>', "Offered"),
        ('<span class="icon" title="No"></span>', "No"),
        ('<i class="fas fa-times"></i>', "✗"),
        ('<span class="material-icons">check_circle</span>', "✓"),
        ('<i class="fa fa-check"></i><span class="sr-only">Yes</span>', "Yes"),
        ('<img src="p.png" alt="PDF icon"> Menu', "Menu"),
        ('<input type="checkbox" checked disabled>', "☒"),
    ],
)
def test_an_icon_in_a_cell_gives_its_label(icon, read):
    table = markdown(f"<table><tr><th>Plan<th>Late<tr><td>Copper<td>{icon}</table>")
    assert table.endswith(f"| Copper | {read} |")


def test_filled_fields_are_read_and_a_search_box_is_not():
    form = """<p><label>Deposit <input value="$350"></label> <label for=t>Term</label>
        <select id=t><option>Fall<option selected>Spring</select>
        <input value="Search"><input type=hidden value=7 readonly></p>"""
    assert markdown(form) == "Deposit $350 Term Spring"


@pytest.mark.parametrize(
    ("link", "read"),
    [
        (
            '<a href="/cdn-cgi/l/email-protection" data-cfemail="016041632f646574">[email protected]</a>',
            "a@b.edu",
        ),
        ('<a href="/cdn-cgi/l/email-protection#016041632f646574">Write</a>', "Write (a@b.edu)"),
    ],
)
def test_a_masked_address_is_read(link, read):
    assert markdown(link) == read


@pytest.mark.parametrize(
    "card",
    [
        "<article><time>{}</time><h3>{}</h3></article>",
        '<div class="col"><div class="top"><b>{}</b></div><div><h3>{}</h3></div></div>',
    ],
)
def test_a_label_above_a_cards_heading_stays_with_its_card(card):
    cards = card.format("Minor", "Art") + card.format("Major", "Law")
    assert markdown(cards).replace("*", "").split() == ["###", "Art", "Minor", "###", "Law", "Major"]


def test_the_end_of_a_section_is_not_taken_for_the_next_ones_label():
    assert markdown("<h2>Art</h2><div><p>Room 4</p><h2>Law</h2></div>") == "## Art\n\nRoom 4\n\n## Law"


@pytest.mark.parametrize(
    ("items", "numbers"),
    [
        ('<ol type="a" start="2"><li>x<li>x</ol>', "b. c."),
        ('<ol style="list-style-type: upper-roman"><li>x<li value="4">x<li>x</ol>', "I. IV. V."),
        ("<ol reversed><li>x<li>x</ol>", "2. 1."),
        ("<ol><li>x<li><s>x</s><li hidden>x<li>x</ol>", "1. 3."),
    ],
)
def test_a_list_has_the_numbers_that_are_shown(items, numbers):
    assert markdown(items).replace("x", "").split() == numbers.split()


def test_a_tracking_pixel_in_the_head_ends_nothing():
    page = read_page("<noscript><img src=t><p>Turn scripts on</noscript><title>Boats</title><p>Hire", URL)
    assert (page.title, page.markdown) == ("Boats", "Hire")


@pytest.mark.parametrize("html", ["<div>" * 100_000, "<p><b id=1>" * 20_000], ids=["deep", "reopened"])
def test_markup_that_would_take_long_to_mend_is_refused(html):
    with pytest.raises(UnreadableError, match="nested"):
        readers.read(html.encode(), "a.html")


@given(st.text("ab.#:{}()[]@,>*\\'\" ;!", max_size=30))
def test_any_style_sheet_is_read(css):
    assert markdown(f"<style>{css}{{display:none}}</style>Open") == "Open"
