import re
import textwrap
from dataclasses import replace

import pytest
from conftest import CORPORA, needs_corpora
from hypothesis import given
from hypothesis import strategies as st
from properties import seeded, spans_in, texts

from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.records import GivenMention, InputDocument, text_hash
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.text.layout import TidyText


def wrap(text, width, **options):
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


@pytest.mark.parametrize(
    ("given", "tidy"),
    [
        ("Quake hits Peru\n\nTen died", "Quake hits Peru. Ten died"),
        (
            "Quake hits Peru\nTen people died on Monday.",
            "Quake hits Peru. Ten people died on Monday.",
        ),
        ("Firm quits U.S.\n\nChina is next.", "Firm quits U.S. . China is next."),
        ("It sold Norvik Inc.\n\nTarn bought it.", "It sold Norvik Inc. . Tarn bought it."),
        ("It wrote to the U.S.\nTreasury.", "It wrote to the U.S. Treasury."),
        ("Who won?\r\n\r\n“We did.”\r\n", 'Who won? "We did."'),
        ("Fire at cafe\u0301\n\nTen died.", "Fire at caf\xe9. Ten died."),
        ("Talks go on\niPhone sales fell.", "Talks go on. iPhone sales fell."),
        ("It sold a state-\nowned bank to\nNorvale.", "It sold a state-owned bank to Norvale."),
        ("It has short-\nand long-term debt.", "It has short- and long-term debt."),
        (
            "Police arrested the driver who hit\nCity Hall on Monday.",
            "Police arrested the driver who hit City Hall on Monday.",
        ),
        (
            "NORVALE COMPLETES SALE OF UNIT\n  Norvale said it has sold\n  its unit.",
            "Norvale completes sale of unit. Norvale said it has sold its unit.",
        ),
        (
            "Sale\n\nNorvale Water\nInc said it has sold its ferry unit, and will pay\nits debts.",
            "Sale. Norvale Water Inc said it has sold its ferry unit, and will pay its debts.",
        ),
        (
            "Sale\n\nBy Ann Lund\nNorvale said it has sold its unit, and will pay\nits debts.",
            "Sale. Norvale said it has sold its unit, and will pay its debts.",
        ),
        ("  A take\xadover\xa0bid \t failed.", "A takeover bid failed."),
        ("Quake hits Peru\nTen died , he said .\nIt rained .", None),
        ("It won \u201c Best Ship \u201d at the fair", None),
        ("Harbour Film Awards '' Nominees And Winners ''", None),
        (" \n", None),
        (
            '<h1>Deal</h1><p>AT&amp;T <a href="/a?b=c">bought</a>&nbsp;it.<BR/>It&#8217;s sold</p>',
            "Deal. AT&T bought it. It's sold",
        ),
        ("\x1b[1;32mIt fell\x1b[0m.\0", "It fell."),
        ("Acme <IBM> says a <b and c> d in R&D; see &nothing;", None),
    ],
)
def test_tidy_text(given, tidy):
    assert TidyText(given).text == (tidy or given)


@pytest.mark.parametrize("width", [30, 40, 60, 72, 80, 100])
def test_wrapping_changes_nothing(news, width):
    for text in news.values():
        tidy = TidyText(text).text
        assert TidyText(wrap(text, width)).text == tidy
        assert TidyText(wrap(text, width, initial_indent="  ").replace("\n", " \r\n")).text == tidy
        if width >= 60:
            assert TidyText(wrap(text.replace("\n\n", "\n"), width)).text == tidy


@seeded
@given(texts, st.data())
def test_offsets_lead_to_the_same_letters_both_ways(text, data):
    def letters(part):
        return re.sub(r"[\s.\xad]", "", part).casefold()

    tidy = TidyText(text)
    assert letters(tidy.text) == letters(text)
    for start, end in data.draw(spans_in(text)):
        assert letters(tidy.text[slice(*tidy.from_given(start, end))]) == letters(text[start:end])
    for start, end in data.draw(spans_in(tidy.text)):
        assert letters(text[slice(*tidy.to_given(start, end))]) == letters(tidy.text[start:end])


def test_a_word_keeps_the_whole_of_its_last_letter():
    tidy = TidyText("<b>cafe\u0301</b> caf&eacute;.")
    assert tidy.text == "caf\xe9 caf\xe9."
    found = [tidy.given[slice(*tidy.to_given(start, start + 4))] for start in (0, 5)]
    assert found == ["cafe\u0301", "caf&eacute;"]


def test_the_model_sees_the_clean_text_and_offsets_are_those_of_the_given(news):
    def seen(record):
        mentions = [
            (
                m.text.split(),
                m.label,
                m.features,
                m.bags,
                [a.text.split() for a in m.arguments.values()],
            )
            for m in record.mentions
        ]
        return record.terms, record.bags, mentions

    text = "😀 " + news["chip-deal-1"]
    clean, saved = text.replace("\n\n", ".\n\n", 1), wrap(text, 40).replace("\n", "\r\n")
    start = saved.index("takeover")
    given = InputDocument("", saved, mentions=(GivenMention(start, start + 4), GivenMention(0, 1)))
    dated = InputDocument("", "1 May 2024\nIt rained yesterday.")
    documents = [InputDocument("", clean), replace(given, mentions=None), given, dated]
    expected, found, kept, with_date = Job("en_core_web_sm").annotate(documents, progress=False)

    assert len(found.mentions) > 5
    assert seen(found) == seen(expected)
    assert found.digest == text_hash(saved)
    for part in (part for m in found.mentions for part in (m, *m.arguments.values())):
        assert saved[part.start : part.end] == part.text == part.text.strip()
    assert (kept.mentions[0].text, kept.mentions[0].features["HW"]) == ("take", "takeover")
    assert (with_date.date, with_date.mentions[0].bags["when"]) == (None, ("2024-04-30",))


@needs_corpora
@pytest.mark.parametrize("path", ["gvc/dev.conll.gz", "wec/dev.json.gz"])
def test_the_corpora_stay_as_the_weights_saw_them(path):
    documents = read_corpus(CORPORA / path, None, None)[1]
    assert documents
    assert [each.id for each in documents if TidyText(each.text).text != each.text] == []


def test_a_headline_s_last_letter_does_not_become_an_initial():
    assert TidyText("Norvik has a plan B\n\nIt will sell.").text.endswith("plan B . It will sell.")
