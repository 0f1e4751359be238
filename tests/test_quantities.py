import pytest
from marked import odd_docs, parse_marked

from spacy_eventcoref.annotate.quantities import read_quantities
from spacy_eventcoref.annotate.words.flat import FlatDoc


@pytest.fixture
def read(base):
    def quantities(marked):
        doc, predicates = parse_marked(base, marked)
        return read_quantities(FlatDoc(doc), predicates)

    return quantities


@pytest.fixture
def values(read):
    return lambda marked: [{q.kind: q.value for q in found} for found in read(marked)]


@pytest.mark.parametrize(
    ("words", "value", "unit"),
    [
        ("$310 million", 310_000_000, "USD"),
        ("265 mln dlrs", 265_000_000, "USD"),
        ("$4.2bn", 4_200_000_000, "USD"),
        ("£4.1m", 4_100_000, "GBP"),
        ("1.5 billion stg", 1_500_000_000, "GBP"),
        ("2,800,000 Canadian dlrs", 2_800_000, "CAD"),
        ("A$12 million", 12_000_000, "AUD"),
        ("EUR 3 billion", 3_000_000_000, "EUR"),
        ("40 million francs", 40_000_000, "francs"),
        ("40 million Swiss francs", 40_000_000, "CHF"),
        ("half a million euros", 500_000, "EUR"),
        ("two hundred and fifty thousand dollars", 250_000, "USD"),
        ("twenty-five million yen", 25_000_000, "JPY"),
    ],
)
def test_a_price_has_its_value_currency_and_words(read, words, value, unit):
    ((price,),) = read(f"Norvik [bought] Baltic Ferries for {words}.")
    assert (price.kind, price.value, price.unit) == ("price", value, unit)
    assert isinstance(price.value, int)
    assert f"Norvik bought Baltic Ferries for {words}."[price.start : price.end] == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Norvik Corp [denied] that it will [buy] Baltic Freight for $400 million.",
            [{}, {"price": 400e6}],
        ),
        ("Norvik [announced] a $310 million [takeover].", [{}, {"price": 310e6}]),
        ("Norvik will [buy] Baltic in a deal worth $2 billion.", [{"price": 2e9}]),
        ("Norvik [paid] $310 million to [acquire] Baltic.", [{}, {"price": 310e6}]),
        (
            "Norvik will [buy] Baltic for $30 a share, or $242 million.",
            [{"price_per_share": 30, "price": 242e6}],
        ),
        (
            "Norvik [bought] a 20 percent stake in Baltic for $5 million.",
            [{"percentage": 20, "price": 5e6}],
        ),
        ("Norvik [bought] Baltic, which has [sales] of $90 million.", [{}, {"amount": 90e6}]),
        ("Norvik [bought] Baltic and [sued] its founder for $9 million.", [{}, {}]),
        ("Norvik will [buy] Baltic. The [deal] is valued at $2 billion.", [{}, {"price": 2e9}]),
        ("Holders [rejected] the $35 [offer].", [{}, {}]),
        ("Egypt [bought] wheat at $95 a tonne.", [{}]),
        ("The court [fined] Norvik $2 million.", [{"amount": 2e6}]),
        ("Norvik [won] a $25 million contract.", [{"amount": 25e6}]),
        ("Norvik [won] a $25 million [contract].", [{}, {"amount": 25e6}]),
        ("Norvik [raised] $50 million.", [{"amount": 50e6}]),
        ("Norvik [declared] a [dividend] of 35 cts a share.", [{}, {"amount": 0.35}]),
    ],
)
def test_money_goes_to_its_own_mention(values, text, expected):
    assert values(text) == expected


def test_bare_dollars_are_not_american_beside_other_dollars(read):
    _, (price,) = read("It [lost] 2 mln Australian dlrs. It [bought] Baltic for 5 mln dlrs.")
    assert price.unit == "dollars"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The Bank of England [raised] its base rate to 5.25 percent from 5 percent.",
            {"new_level": (5.25, "percent"), "old_level": (5, "percent")},
        ),
        (
            "The surplus [rose] to 3.58 billion dlrs from 1.94 billion a year earlier.",
            {"new_level": (3.58e9, "USD"), "old_level": (1.94e9, "USD")},
        ),
        (
            "Output [rose] from 5 to 6 million tonnes.",
            {"old_level": (5e6, "tonnes"), "new_level": (6e6, "tonnes")},
        ),
        ("The bank [cut] its rate to 3-1/8 pct.", {"new_level": (3.125, "percent")}),
        ("The bank [cut] its rate by 25 basis points.", {"change": (25, "basis points")}),
        (
            "The bank [cut] rates by half a percentage point.",
            {"change": (0.5, "percentage points")},
        ),
        (
            "Exports [fell] 3.2%, while imports rose to $7 billion.",
            {"percentage": (3.2, "percent")},
        ),
        ("Norvik reported a 20 percent [rise] in profits.", {"percentage": (20, "percent")}),
        ("The bank [cut] its rate to -0.1%.", {"new_level": (-0.1, "percent")}),
        ("Prices [rose] from 1984 to 1986.", {}),
        ("Prices will [rise] by 10 to 15 percent.", {}),
        ("Wages will [rise] one or two percent.", {}),
        ("Norvik will [cut] 500 jobs.", {"count": (500, "jobs")}),
        ("Police [arrested] two dozen protesters.", {"count": (24, "protesters")}),
        ("A 7.1-magnitude [quake] shook the coast.", {"magnitude": (7.1, None)}),
        ("A [tremor] measuring 4.5 on the Richter scale was felt.", {"magnitude": (4.5, None)}),
    ],
)
def test_changes_and_measures(read, text, expected):
    (found,) = read(text)
    assert {q.kind: (q.value, q.unit) for q in found} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Gunmen [killed] 14 villagers and [wounded] 30 in Karsk, Borovia, on Monday.",
            [{"killed": 14}, {"injured": 30}],
        ),
        ("Gunmen [killed] 14 and 30 were [wounded].", [{"killed": 14}, {"injured": 30}]),
        ("A man was [killed] on Monday.", [{"killed": 1}]),
        ("Ann Lee, 41, was [killed] on Monday.", [{"killed": 1}]),
        ("He [killed] a woman and her two sons.", [{"killed": 3}]),
        ("A 20-year-old woman and a 16-year-old boy were [killed].", [{"killed": 2}]),
        ("No one was [hurt].", [{"injured": 0}]),
        ("Nine sailors are still [missing].", [{"missing": 9}]),
        ("An [earthquake] [killed] 12.", [{"killed": 12}] * 2),
        ("Officials [said] 12 [died] in the [fire].", [{}, {"killed": 12}, {"killed": 12}]),
        ("The [blast] left 14 dead and 30 hurt.", [{"killed": 14, "injured": 30}]),
        ("A bomb [exploded], [killing] five people.", [{"killed": 5}] * 2),
        ("Two people [died] when a bus [crashed].", [{"killed": 2}] * 2),
        ("The death toll from the [flood] [rose] to 40.", [{"killed": 40}] * 2),
        ("A man was [shot] and [killed].", [{"killed": 1}] * 2),
        ("Police [shot] dead two robbers.", [{"killed": 2}]),
        ("The storm [killed] 300 cattle.", [{"count": 300}]),
        ("He tried to [kill] two officers.", [{"count": 2}]),
        ("One person is [dead].", [{"killed": 1}]),
        ("The [floods] have [claimed] 210 lives.", [{"killed": 210}] * 2),
        ("The number of people [killed] rose to 27.", [{"killed": 27}]),
        ("A gunman [opened fire], [killing] 19 children and two teachers.", [{"killed": 21}] * 2),
        ("A guard was fatally [wounded].", [{"killed": 1}]),
        ("Five people [died]. The driver [died] at the scene.", [{"killed": 5}, {}]),
    ],
)
def test_casualties_go_to_their_word_and_its_cause(values, text, expected):
    assert values(text) == expected


def test_a_qualifier_is_kept_apart(read):
    ((killed,),) = read("At least four people were [killed].")
    assert (killed.value, killed.unit, killed.qualifier) == (4, "people", "at least")
    assert (killed.start, killed.end) == (9, 13)


@pytest.mark.parametrize(
    "text",
    [
        "MEMPHIS, Tenn. - A man was [shot] in the chest on Thursday night.",
        "Several soldiers and a child were [killed].",
        "The blast [killed] a man and several children.",
        "A man [killed] his dog.",
        "The driver was not [injured].",
        "No one else was [hurt].",
        "Five adults were [wounded] or [killed].",
        "It does not expect more than 400 warrants to be [converted].",
        "The mother of two children was [arrested].",
        "He was [arrested] at 10 p.m. on May 5 in the 400 block of Elm Street.",
        "He [fired] a .45-caliber pistol.",
        "She [served] 12 years.",
        "Net [loss] 507,000 dlrs vs [profit] of 1,823,000 dlrs.",
    ],
)
def test_nothing_is_read_where_the_text_gives_no_figure(read, text):
    assert not any(read(text))


def test_an_age_is_no_count(values):
    assert values("Ann Lee, 24, [died].") == [{"killed": 1}]


def test_hard_wrapped_text_is_read(values):
    assert values("Norvik [bought] Baltic for 265\n  mln\ndlrs.") == [{"price": 265e6}]


def test_odd_docs_get_a_result_for_each_mention(base):
    for doc, predicates in odd_docs(base):
        assert len(read_quantities(FlatDoc(doc), predicates)) == len(predicates)
