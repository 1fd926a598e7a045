import html as escaping

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import readers
from corpus.markup import plain
from corpus.page import UnreadableError
from corpus.readers.html import page_of, parse

URL = "https://www.example.edu/parking/"


def read_page(html, url, selector=""):
    return page_of(parse(html), url, selector)


def markdown(body, selector=""):
    return read_page(f"<html><body>{body}</body></html>", URL, selector).markdown


def test_navigation_goes_and_the_offices_contact_block_stays():
    page = read_page(
        """<head><title>Permits | Parking Services</title></head>
        <a class="skip-link" href="#main">Skip to content</a>
        <header><a href="/">Example University</a><nav><a href="/apply">Apply</a></nav></header>
        <main><ol class="breadcrumb"><li><a href="/">Home</a></li></ol><h1>Permits</h1><p>Buy one online.</p>
        <script>track()</script></main>
        <footer><ul><li><a href="/jobs">Jobs</a><li><a href="/map">Map</a></ul>
        <address>Building 109<br>555-010-3061<br>
        <a href="mailto:park@example.edu">Email us</a></address></footer>""",
        URL,
    )
    assert (
        page.markdown
        == "# Permits\n\nBuy one online.\n\nBuilding 109\n555-010-3061\nEmail us (park@example.edu)"
    )
    assert (page.title, page.site) == ("Permits", "Parking Services")


@pytest.mark.parametrize("phone", ["555.010.3061", "(555) 010 - 3061", "+44 20 7946 0000"])
def test_a_footer_is_kept_for_a_phone_number_however_it_is_spaced(phone):
    assert phone in markdown(f"<main>Fees</main><footer>Helpdesk {phone}</footer>")


def test_a_dining_menu_is_not_taken_for_navigation():
    assert "Tacos on Tuesday" in markdown('<div class="menu"><p>Tacos on Tuesday</p></div>')


def test_a_page_inside_one_big_form_is_kept():
    assert markdown('<form id="aspnetForm"><h1>Fees</h1><p>Due Friday.</p></form>') == "# Fees\n\nDue Friday."


def test_folded_accordions_become_sections():
    assert (
        markdown(
            """<h2>Questions</h2><button aria-controls="a">Can I get a refund?</button>
        <div id="a" hidden>Within ten days.</div>
        <details><summary>Lost it?</summary>Pay $5.</details>"""
        )
        == "## Questions\n\n### Can I get a refund?\n\nWithin ten days.\n\n### Lost it?\n\nPay $5."
    )


def test_each_tab_panel_is_headed_by_its_tab():
    assert (
        markdown(
            """<ul class="nav"><li><a role="tab" href="#f">Fall</a><li><a role="tab" href="#s">Spring</a></ul>
        <div id="f">Due August 1</div><div id="s" style="display:none">Due January 5</div>"""
        )
        == "## Fall\n\nDue August 1\n\n## Spring\n\nDue January 5"
    )


def test_withdrawn_text_is_left_out():
    assert markdown('<p>Due <s>May 1</s> June 1</p><p style="display:none">Due April 1</p>') == "Due June 1"


def test_lists_keep_their_nesting_and_numbers():
    assert markdown('<ol start="3"><li>Apply<ul><li>Online</li></ul></li><li><p>Pay</p></li></ol>') == (
        "3. Apply\n    - Online\n4. Pay"
    )


def test_a_definition_list_pairs_terms_with_values():
    assert markdown("<dl><dt>Room</dt><dd>101</dd><dt>Hours</dt><dd>9 to 5</dd></dl>") == (
        "**Room**\n101\n\n**Hours**\n9 to 5"
    )


def test_merged_cells_are_repeated_so_each_row_reads_alone():
    assert markdown(
        """<table><caption>Fees</caption>
        <tr><th rowspan="2">Level</th><th colspan="2">Resident</th></tr><tr><th>Fall</th><th>Spring</th></tr>
        <tr><td rowspan="2">Graduate</td><td>$10</td><td>$11</td></tr>
        <tr><td colspan="2">$12</td></tr></table>"""
    ).split("\n") == [
        *("Fees", "", "| Level | Resident Fall | Resident Spring |", "| --- | --- | --- |"),
        *("| Graduate | $10 | $11 |", "| Graduate | $12 | $12 |"),
    ]


def test_a_row_of_data_is_not_made_the_header():
    table = markdown("<table><tr><td>Classes begin<td>August 22<tr><td>Finals<td>December 9</table>")
    assert table.split("\n")[2] == "| Classes begin | August 22 |"


def test_a_course_block_in_a_layout_table_becomes_lines():
    assert (
        markdown(
            """<table><tr><td><div class="courseblock"><p class="courseblocktitle">
        <b>BIO&nbsp;101. Cells.</b></p>
        <strong>Prerequisite:</strong><a href="/c/1">CHM 100</a><span style="display: none">&nbsp;</span>.<br>
        Lab work.</div></td></tr></table>"""
        )
        == "## BIO 101. Cells.\n\n**Prerequisite:** [CHM 100](/c/1).\nLab work."
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<span>Ada Byron</span><span>Director</span>", "Ada Byron Director"),
        ('<span class="room">101</span><span class="phone">555-010-1234</span>', "101 555-010-1234"),
        ('<a href="/a">one</a><a href="/b">two</a>', "one two"),
        ("<span>Regis</span><span>tration costs $1,</span><span>200</span>", "Registration costs $1,200"),
        ("$500<sup>1</sup> by May 1<sup>st</sup>", "$500¹ by May 1st"),
    ],
)
def test_neighbouring_elements_are_spaced_as_a_reader_sees_them(body, words):
    assert plain(markdown(f"<p>{body}</p>")) == words


def test_a_selector_picks_the_content_and_one_that_misses_falls_back():
    body = '<main><p>Welcome</p></main><nav class="hours">Open at 9</nav>'
    assert markdown(body, ".hours") == "Open at 9"
    assert markdown(body, ".absent") == "Welcome"
    with pytest.raises(UnreadableError, match="not valid CSS"):
        markdown(body, "div[")


def test_a_saved_page_is_cited_by_its_canonical_link():
    saved = f'<link rel="canonical" href="{URL}"><h1>Permits</h1>'.encode()
    assert readers.read(saved, "saved.html").url == URL


def test_absurd_nesting_and_spans_are_refused():
    with pytest.raises(UnreadableError, match="nested"):
        markdown("<div>" * 1500 + "deep")
    with pytest.raises(UnreadableError, match="merged cells"):
        markdown(f"<table><tr><th>a<td rowspan=9999 colspan=99>{'x' * 500}" + "<tr><td>b" * 500)


TAGS = [
    "div",
    "p",
    "li",
    "ul",
    "ol",
    "table",
    "tr",
    "td",
    "th",
    "thead",
    "b",
    "a href=/x",
    "span",
    "h2",
    "dt",
    "br",
]


@given(
    st.lists(
        st.tuples(st.sampled_from(TAGS), st.sampled_from(["<{}>", "</{}>"]), st.text(max_size=6)), max_size=25
    )
)
def test_any_tag_soup_is_read_without_control_characters(pieces):
    text = markdown("".join(shape.format(tag) + words for tag, shape, words in pieces))
    assert not {"\0", "\x01", "\x02"} & set(text)


@given(st.lists(st.text("ab1*#<>[]()\\!/-", min_size=1), min_size=1, max_size=6))
def test_text_that_looks_like_markup_stays_text(words):
    text = " ".join(["Note", *words])
    assert plain(markdown(f"<p>{escaping.escape(text)}</p>")) == text


@pytest.mark.parametrize(
    ("name", "kept", "dropped"),
    [
        ("cpp-contacts", "**Anonymous Crime Tips:** 909-869-3399", "athletics"),
        ("calendar-onondaga", "Helpdesk - (315) 498 - 2999", "Search..."),
        ("cpp-a-z", "# A-Z Site Directory", "{{"),
        ("cpp-library", "library@cpp.edu", "Skip To"),
        ("courseleaf-unc-cs-major", "| Data Structures ¹ | 3 |", "Print Options"),
        ("acalog-lsu-csc-3102", "Prereq.: CSC 1254 or CSC 1351 and", "Back to Top"),
        ("ucsc-cse-242", "# CSE 242 Machine Learning", "searchproxy"),
    ],
)
def test_real_pages(shared_data, name, kept, dropped):
    text = readers.read((shared_data / "html" / f"{name}.html").read_bytes(), "page.html").markdown
    assert plain(kept) in plain(text)
    assert dropped not in text
