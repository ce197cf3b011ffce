import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hexjourney.exports.markdown import markdown
from hexjourney.presentation.documents import Document, Section, SectionEntry
from hexjourney.text.document import Code, Grid, Heading, Listing, Paragraph, Quote, TextLink, TextRun, runs_in
from hexjourney.text.html import HtmlWriter
from hexjourney.text.parsing import marked_lines, parse, plain, public_title, shared_lines
from hexjourney.text.syntax import retargeted
from hexjourney.text.wording import name_of_line

RICH = """# The mill
_Damp_ and __dark__, with `2d6` *rats* and **a *big* cat**.
Next line.

3. Loft
   - Sacks
4. Cellar

> Keep out

```
<b>*x*</b>
```

| d4 | Find |
|:-:|---|
| 1 | [[Lich's tomb#Crypt|a _barrow_]] |
"""


def words(text):
    return [line.words for line in marked_lines(text)]


def as_markdown(text):
    return "".join(markdown(Document("T", "", (Section("S", (SectionEntry("", "", parse(text)),)),)))).partition(
        "## S\n"
    )[2]


def test_every_kind_of_block_is_read():
    heading, first, listing, quote, code, table = parse(RICH)
    assert heading == Heading(1, (TextRun("The mill"),))
    assert [run.text for run in first.runs if run.italic] == ["Damp", "rats", "big"]
    assert [run.text for run in first.runs if run.bold] == ["dark", "a ", "big", " cat"]
    assert (listing.start, listing.items[0][1]) == (3, Listing(((Paragraph((TextRun("Sacks"),)),),)))
    assert (quote, code) == (Quote((Paragraph((TextRun("Keep out"),)),)), Code((TextRun("<b>*x*</b>"),)))
    assert isinstance(table, Grid) and table.aligns == ("center", "left")
    assert table.rows[0][1][0].link == TextLink("Lich's tomb", "Crypt")


def test_exported_markdown_reads_back_as_the_same_document():
    again = parse(as_markdown(RICH))
    assert again[0] == Heading(4, (TextRun("The mill"),))
    assert again[1:-1] == parse(RICH)[1:-1]
    assert [cell[0].text for cell in again[-1].rows[0]] == ["1", "a _barrow_"]


@pytest.mark.parametrize("wrap", ["{}", "# {}", "- {}", "> {}", "`{}`", "a|b\n-|-\n{}|c", "%%{}%%", "[[x|{}]]"])
def test_her_html_stays_text(wrap):
    text = wrap.format("<img src=x> <a href=y>")
    for page in (HtmlWriter().blocks(parse(text)), MarkdownIt().enable("table").render(as_markdown(text))):
        assert "<img" not in page and "<a " not in page and "&lt;img" in page


@pytest.mark.parametrize(
    "line",
    [
        "[[Lich's tomb|a barrow]]",
        "[[Lich's tomb#Lich|a barrow]]",
        "[[Lich's tomb\\|a barrow]]",
        "[[a barrow#Lich]]",
        "[a barrow](Lich%20(tomb).md)",
        "a barrow ![[Lich.png]]",
        "a barrow [[Lich's tomb|half ty",
        "a barrow [Lich's tomb|half deleted]]",
        "a barrow [[Lich %%x%%|y]]",
        "a %%Lich%% barrow",
        "a barrow `%%Lich%%`",
        "a barrow <!-- Lich -->",
        "a barrow %%Lich",
        "a barrow <!-- Lich",
        "a barrow %%new %%Lich%%",
        "a barrow %%Lich\n\nLandmark: Lich\n%% Lich",
        "a barrow <!--\nLandmark: Lich\n-->",
        "a barrow <!— Lich —>",
        "a barrow %Lich%%",
        "a barrow %%half\n%%\nLandmark: Lich\n%%",
        "a barrow <!-- 5%% -->\n%%\nLandmark: Lich\n%%",
        "a barrow ![Lich](tomb.png)",
        "a barrowSecret: Lich",
        *(f"a barrow{lead}Secret: Lich" for lead in (" ", "\t", "\xa0", "; ", ", ", " - ", " — ", " | ", " %%x%% ")),
        *(f"a barrow {mark} Lich" for mark in ("*Secret:*", "__Secret__:", "Hidden DC 15:", "Secrets:", "SECRET:")),
        "a barrow (secret: Lich)",
        "a barrow [Hidden 9: Lich]",
        *(f"a barrow{ending}Lich" for ending in ("\v", "\f", "\x85", "\u2028", "\u2029", "\r", "\r\n", "\n")),
    ],
)
def test_only_the_words_of_a_marked_line_are_the_players(line):
    assert words(f"Landmark: {line}") == ["a barrow"]


def test_a_comment_leaves_no_gap_and_a_joined_line_stays_hers():
    assert words("Hidden: A door %%TN 14%% . Oak. Secret: A lich\vSecret: Gold") == ["A door. Oak.", "Gold"]
    assert words("Landmark: The Miller's Secret: an inn") == ["The Miller's Secret: an inn"]
    assert words("Landmark: Secret: Gold") == [""]
    assert plain("A door %%TN 14%%") == "A door %%TN 14%%"


def test_a_shared_text_keeps_back_comments_targets_and_withheld_lines():
    text = "We met [[Lich|a *hermit*]] <!-- a\nlich -->\nSecret: Lich\n- Hidden 9: Lich\n\nLandmark: A _cairn_"
    assert shared_lines(text) == ["We met a *hermit*", "A cairn"]


@pytest.mark.parametrize("lead", ["We met. ", "We met.\n> ", "We met.\n# ", "We met.\n1) ", "We met.\n• ", "We met. ("])
def test_a_shared_text_ends_at_a_mark_wherever_it_stands(lead):
    assert shared_lines(f"{lead}Secret: Lich") == ["We met."]
    assert public_title("Pilgrims (Secret: cultists)") == "Pilgrims"


@pytest.mark.parametrize("line", ["It is well hidden: no path leads there.", "The Secret: an inn", "50% off --> here"])
def test_ordinary_words_are_neither_marks_nor_comments(line):
    assert words(f"Landmark: {line}") == [line]


def test_the_players_words_keep_their_emphasis_and_show_no_seam():
    (line,) = marked_lines("Landmark: A **tall %%lich's%% tower** by [[Lich|a barrow]] <!-- x -->, _old_.")
    assert line.runs == (
        TextRun("A "),
        TextRun("tall tower", bold=True),
        TextRun(" by a barrow, "),
        TextRun("old", italic=True),
        TextRun("."),
    )


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("St. Oswin's well. Deep.", "St. Oswin's well"),
        ("Mt. Grim, smoking", "Mt. Grim"),
        ("The shrine of St. Anne. Old.", "The shrine of St. Anne"),
        ("J. A. Crow's hut. Low.", "J. A. Crow's hut"),
        ("Dock St. It hides a cult.", "Dock St"),
        ("An inn. Low.", "An inn"),
    ],
)
def test_a_name_is_the_first_phrase_whole(line, name):
    assert name_of_line(line) == name


def test_a_new_target_keeps_the_heading_and_the_alias():
    text = "[[0402]] [[0402|mill]] [[0402#Loft\\|loft]] %%[[0402]]%% [[Mill]]"
    assert retargeted(text, {"0402": "0503", "Mill": ""}.get) == text.replace("0402", "0503")


PARTS = [
    "Mill",
    "é",
    " ",
    "\n",
    "\n\n",
    "Secret: ",
    "*",
    "_",
    "[[a|b]]",
    "%%",
    "`",
    "&amp;",
    "\ufdd00\ufdd1",
    "- ",
    "|",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join))
def test_plain_paragraphs_are_read_as_markdown_it_reads_them(text):
    # A heading before it has markdown-it read the whole.
    assert list(runs_in(parse(text))) == list(runs_in(parse(f"# x\n\n{text}")[1:]))
    assert "\ufdd0" not in "".join(run.text for run in runs_in(parse(text)))
