import re

import pytest
from spacy.tokens import Doc

from spacy_eventcoref.annotate.event_types import EventTypes
from spacy_eventcoref.annotate.parties import read_parties
from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.quantities import read_quantities
from spacy_eventcoref.annotate.status import read_statuses
from spacy_eventcoref.annotate.titles import write_titles
from spacy_eventcoref.annotate.words.flat import FlatDoc


def titles_of(doc, tokens, locations=None):
    predicates = [Predicate(doc[t.i : t.i + 1], t, None, {}) for t in tokens]
    parties = read_parties(doc, predicates, "a")
    return write_titles(
        FlatDoc(doc),
        predicates,
        [kind for kind, _ in EventTypes({}).read(doc, predicates, parties)],
        read_statuses(doc, predicates),
        parties,
        read_quantities(FlatDoc(doc), predicates),
        locations or [None] * len(predicates),
    )


@pytest.fixture
def title(base):
    """The title of the word after the star. Every verb is a mention too."""

    def call(marked):
        doc = base(marked.replace("*", ""))
        tokens = [t for t in doc if t.pos_ == "VERB" or t.idx == marked.index("*")]
        return titles_of(doc, tokens)[[t.idx for t in tokens].index(marked.index("*"))]

    return call


DEAL = "Norvik Shipping said on Monday it agreed to buy Baltic Ferries for $310 million."


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (DEAL.replace("buy", "*buy"), "Norvik Shipping to buy Baltic Ferries for $310 million"),
        (
            DEAL.replace("agreed", "*agreed"),
            "Norvik Shipping agrees to buy Baltic Ferries for $310 million",
        ),
        (
            "Norvik Corp *bought a 20% stake in Kestrel Motors last year.",
            "Norvik Corp buys 20% stake in Kestrel Motors",
        ),
        ("A man was *shot in Memphis on Tuesday night, police said.", "Man shot in Memphis"),
        ("The driver fled, police *said.", "Police say driver fled"),
        ("Norvik Corp may *sell the shipyard.", "Norvik Corp may sell shipyard"),
        (
            "Japan's trade surplus *rose to 3.58 billion dlrs in May.",
            "Japan's trade surplus rises to $3.58 billion",
        ),
        ("Exports *fell by 4 pct in March.", "Exports fall by 4%"),
    ],
)
def test_a_verb_gives_its_clause_as_a_headline(title, marked, expected):
    assert title(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "Norvik Corp denied that it will *buy Baltic Ferries.",
            "Norvik Corp denies it will buy Baltic Ferries",
        ),
        (
            "Norvik Corp won't *sell the yard to Kestrel Motors.",
            "Norvik Corp will not sell yard to Kestrel Motors",
        ),
        ("The storm almost *destroyed the harbour.", "Storm almost destroys harbour"),
        ("The flood *killed at least 14 people.", "Flood kills at least 14 people"),
        (
            "A former guard allegedly *stole a fake painting.",
            "Former guard allegedly stole fake painting",
        ),
        ("Two men tried to *rob a bank.", "Two men try to rob bank"),
        ("A few passengers *survived the crash.", "A few passengers survive crash"),
        ("I don't know why I would *harm anyone.", "I do not know why I would harm anyone"),
        (
            "Unions hope that the law would *cut subsidies.",
            "Unions hope law would cut subsidies",
        ),
        (
            "She said if the banks refused, Borovia should *freeze its payments.",
            "If the banks refused, Borovia should freeze its payments",
        ),
        (
            "Norvik has agreed to *buy the ships and yards of Baltic Ferries.",
            "Norvik to buy ships and yards of Baltic Ferries",
        ),
        (
            "Mills *cut their prices to levels that no longer covered costs.",
            "Mills cut their prices to levels that no longer covered costs",
        ),
    ],
)
def test_what_changes_the_truth_stays(title, marked, expected):
    assert title(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "Unions were angry after Norvik's *takeover of Baltic Ferries.",
            "Norvik's takeover of Baltic Ferries",
        ),
        (
            "Unions warned of a possible *strike at Kestrel Motors.",
            "Possible strike at Kestrel Motors",
        ),
        ("Roads were closed after yesterday's strong *earthquake.", "Strong earthquake"),
        ("The *investigation continues.", "Investigation"),
    ],
)
def test_a_noun_gives_its_phrase(title, marked, expected):
    assert title(marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "Prosecutors allege that Dana Holt *shot the guard.",
        "Police believe Dana Holt *killed the guard.",
        "Dana Holt denied *killing the guard.",
        "Dana Holt is accused of *shooting the guard.",
        "Dana Holt allegedly entered the bank and *shot the guard.",
        "Dana Holt is charged with burglary, theft and *receiving stolen goods.",
    ],
)
def test_an_accusation_or_a_denial_is_never_told_as_fact(title, marked):
    assert re.search("allege|believe|denie|accused|charged", title(marked))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("No one was *injured.", "No one was injured"),
        ("No arrests have been *made, police said.", "Police say no arrests have been made"),
        ("*Traffic was diverted, police said.", "Traffic was diverted"),
        ("The yard is shut, *according to the union.", "According to the union"),
        ("The figures *restated for a stock split.", "Figures restated for stock split"),
        (
            "Dana Holt, who *lives in Karsk, and Ann Berg were arrested.",
            "Dana Holt lives in Karsk",
        ),
        ("Charge *dropped against Karsk mayor.", "Charge dropped against Karsk mayor"),
        ("Dana Holt was *arrested and charged with fraud.", "Dana Holt arrested"),
    ],
)
def test_the_texts_own_words_stand_where_a_headline_would_mislead(title, marked, expected):
    assert title(marked) == expected


def test_every_word_gets_one_short_line_whatever_the_layout(base, news):
    doc = base(next(iter(news.values())).replace(" the ", "\n  the "))
    titles = [text for text in titles_of(doc, list(doc)) if text is not None]
    assert len(titles) >= sum(token.is_alpha for token in doc)
    assert all(len(text) <= 120 and text == " ".join(text.split()) for text in titles)


def test_docs_without_words_or_a_parse(base):
    assert titles_of(base(""), []) == []
    doc = Doc(base.vocab, words=["\n", "closed down", "!"])
    assert titles_of(doc, list(doc)) == [None, "Closed down", None]
