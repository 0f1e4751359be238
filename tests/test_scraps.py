"""What is no part of an article, or not English, gives no events."""

import json

import pytest
from news_files import FIRE, TRAM, as_lines

from spacy_eventcoref import make_doc
from spacy_eventcoref.text.language import other_language
from spacy_eventcoref.text.layout import TidyText

SCRAPS = [
    "By Marta Quill",
    "By MARTA QUILL and Jon van Ek, Staff Writers | May 7, 2024",
    "By Marta Quill, senior reporter covering elections",
    "Published May 7, 2024 at 8:00 a.m.",
    "Crews fight the blaze on Monday. (AP Photo/Jon Ek)",
    "Crews fight the blaze. Photograph: Jon Ek/Courier",
    "FILE PHOTO: Crews fight a blaze in 2019. A guard looks on.",
    "<figure><img src='a'><figcaption>Crews fight the <b>blaze</b>.</figcaption></figure>",
    "<script>alert('Police arrested him')</script><!-- <p>He fled.</p> -->",
    "(Reporting by Marta Quill; Editing by Jon Ek)",
    "Jon Ek contributed to this report.",
    "Copyright 2024 Courier Ltd. All rights reserved. This material may not be published.",
    "© 2024 Courier Ltd. Licensed by the owner.",
    "Subscribe now to continue reading. Already a subscriber? Log in here.",
    "Sign up for our morning newsletter and never miss a story.",
    "The post Warehouse burns appeared first on Tolmouth Courier.",
    "Please enable JavaScript to view the comments. Please confirm your email address.",
    "If you click 'Accept all', we and our partners will store information on a device.",
    "For more on how the fire began, click here.",
    "Loading weather data ...",
    "READ MORE: Ferry sinks, killing three",
    "More from the Courier\n\nPolice arrest the mayor\n\nFerry sinks, killing three",
    "1:57 Mayor quits\n\n0:36 Ferry sinks\n\n2:02 Dog saved\n\n1:10 Mill shuts\n\n5:49 Dam opens",
]
NEWS = [
    "By Monday the fire had spread.",
    "By Christmas Eve, Norvik had sold its ferries.",
    "By Marta Quill's account, three died.",
    "Copyright holders sued Norvik in 2019 and won.",
    "Loading resumed at the port on Monday.",
    "Subscribers fell by a tenth.",
    '"It is free. Sign up now," she said.',
    "Published in 1999, the book sold well.",
    "Photos of the fire spread online.",
    "The offer was subscribed twice... and then closed.",
    "They waited...",
    "Navistar <NAV> bought it [in 1987].",
]


@pytest.mark.parametrize("scrap", SCRAPS)
def test_a_scrap_is_left_out_and_offsets_hold(scrap):
    given = f"Warehouse burns\n\n{scrap}\n\n{FIRE}\n\n{scrap}"
    tidy = TidyText(given)
    assert tidy.text == f"Warehouse burns. {FIRE}"
    assert given[slice(*tidy.to_given(17, len(tidy.text)))] == FIRE


@pytest.mark.parametrize("sentence", NEWS)
def test_news_that_looks_like_a_scrap_stays(sentence):
    assert TidyText(f"{TRAM}\n\n{sentence}").text == f"{TRAM} {sentence}"


def test_a_timeline_is_no_list_of_videos():
    lines = ["11:40 Fire starts", "12:10 Crews come", "12:55 Roof falls", "1:30 Fire ends"]
    assert TidyText("\n\n".join([*lines, "2:00 Road opens"])).text.count(":") == 5


def test_a_scrap_within_a_line_takes_nothing_else_with_it():
    text = f"{TRAM} (Photo: Jon Ek) Click here to vote. {FIRE} Copyright 2024 Courier. We made it."
    assert TidyText(text).text == f"{TRAM} {FIRE}"


@pytest.mark.parametrize(
    ("given", "tidy"),
    [
        ("It had not prop… [+377 chars]", "It had not"),
        ("Orvex has lost … [+4120 chars]", "Orvex has lost"),
        ("It killed 1... [1290 chars]", "It killed"),
        ("It sank.\r\n… [+9 chars]", "It sank."),
        ("The mayor announced [&#8230;]", "The mayor announced"),
        ("The mayor annou...", "The mayor"),
        ("[+377 chars]", ""),
    ],
)
def test_a_cut_text_loses_its_marker_and_the_cut_word(given, tidy):
    assert TidyText(given).text == tidy


def test_scraps_give_no_mentions_or_parties_unless_the_user_marks_one(nlp):
    text = "Crews fought it. (Photo: Ek)\n\nHarlow recalled cheeses and had not prop… [+377 chars]"
    (event,) = nlp(make_doc(nlp, text))._.events
    assert (event.name, "chars" in str(event)) == ("recalled", False)
    marked = nlp(make_doc(nlp, text, mentions=[{"start": 6, "end": 12}]))
    assert [span.text for span in marked.spans["events"]] == ["fought"]


@pytest.mark.parametrize("unit", ["!", "=", "_", "!?", "'s", "(<b>"])
def test_no_long_run_reaches_the_tokeniser(unit):
    given = f"He said {unit * 10_000} and left."
    for tidy in (TidyText(given), TidyText(f"{given} , , ,")):
        assert max(map(len, tidy.text.split())) < 300
        start = tidy.text.index("left")
        assert tidy.given[slice(*tidy.to_given(start, start + 4))] == "left"


GERMAN = "Ein Erdbeben hat am Dienstag die Insel Hokkaido erschüttert und vier Menschen getötet."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "de"),
        (GERMAN.upper(), "de"),
        ("La police a arrêté deux suspects après un attentat à Paris.", "fr"),
        ("<p class='the and with'>El gobierno anuncia nuevas medidas</p>", "es"),
        ("東京で地震があり、四人が死亡した。", "ja"),
        ("Société Générale sells Banque Courtois to Crédit Agricole", None),
        ("Deutsche Bahn, Lufthansa Strike Hits München Hauptbahnhof", None),
        ("Shr 10 cts vs 12 cts Net 1,200 vs 1,400 Revs 12 mln vs 14 mln", None),
        (f'She said that the paper wrote: "{GERMAN}"', None),
    ],
)
def test_only_a_text_that_is_plainly_not_english_is_called_so(text, language):
    assert other_language(text) == language


def test_another_language_gets_a_warning_and_no_events(nlp, eventcoref, tmp_path):
    with pytest.warns(UserWarning, match="not English"):
        assert nlp(GERMAN)._.events == []
    documents = [{"id": "de", "text": GERMAN}, {"id": "en", "text": FIRE}]
    (tmp_path / "a.jsonl").write_text(as_lines(documents))
    for command in ("resolve", "stream"):
        status, out, err = eventcoref(command, tmp_path)
        assert [bool(json.loads(line)["mentions"]) for line in out.splitlines()] == [False, True]
        assert (status, err.count("not English"), "'de' is not" in err) == (0, 1, True)
