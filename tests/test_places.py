import pytest
from marked import odd_docs, parse_marked

from spacy_eventcoref.annotate.places import read_locations
from spacy_eventcoref.annotate.words.flat import FlatDoc

US = "United States"


@pytest.fixture
def read(base):
    def locations(marked):
        doc, predicates = parse_marked(base, marked)
        return read_locations(FlatDoc(doc), predicates)

    return locations


@pytest.fixture
def place(read):
    return lambda words: read(f"A fire [killed] two people in {words}.")[0]


def test_a_happening_takes_the_dateline(read):
    (memphis,) = read("MEMPHIS, Tenn. - A man was [shot] in the chest on Thursday night.")
    assert (memphis.name, memphis.region, memphis.country) == ("Memphis", "Tennessee", US)
    assert (memphis.latitude, memphis.longitude) == pytest.approx((35.15, -90.05), abs=0.01)
    assert (memphis.geonames_id, memphis.basis, memphis.start) == (4641239, "lead", 0)


def test_a_suspect_may_be_caught_anywhere(read):
    shot, arrested = read("MEMPHIS, Tenn. - A man was [shot]. A neighbour was [arrested].")
    assert (shot.name, arrested) == ("Memphis", None)


def test_coordinated_events_share_an_unknown_place(read):
    text = "Gunmen [killed] 14 villagers and [wounded] 30 in Karsk, Borovia, on Monday."
    killed, wounded = read(text)
    assert (killed.basis, wounded.basis) == ("inherited", "stated")
    for karsk in (killed, wounded):
        assert (karsk.name, karsk.region, karsk.latitude) == ("Karsk", "Borovia", None)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Paris", ("Paris", "Île-de-France", "France")),
        ("Paris, Texas", ("Paris", "Texas", US)),
        ("Springfield, Mo", ("Springfield", "Missouri", US)),
        ("Erie, PA", ("Erie", "Pennsylvania", US)),
        ("St. Louis", ("St. Louis", "Missouri", US)),
        ("New York", ("New York City", "New York", US)),
        ("Washington state", ("Washington", "Washington", US)),
        ("Shelby County, Tennessee", ("Shelby County", "Tennessee", US)),
        ("Bombay", ("Mumbai", "Maharashtra", "India")),
        ("Sao Paulo", ("São Paulo", "São Paulo", "Brazil")),
        ("Rio de Janeiro", ("Rio de Janeiro", "Rio de Janeiro", "Brazil")),
        ("northern Japan", ("Japan", None, "Japan")),
        ("Britain", ("United Kingdom", None, "United Kingdom")),
        ("Aceh Province", ("Aceh", "Aceh", "Indonesia")),
        ("the southern city of Lyon", ("Lyon", "Auvergne-Rhône-Alpes", "France")),
        ("a hotel on Elm Street in Dallas", ("Dallas", "Texas", US)),
        ("the Somali capital, Mogadishu", ("Mogadishu", "Banaadir", "Somalia")),
        ("Gaza", ("Gaza Strip", "Gaza Strip", "Palestine")),
        ("a Chicago apartment", ("Chicago", "Illinois", US)),
    ],
)
def test_a_known_place_has_its_region_country_and_coordinates(place, words, expected):
    found = place(words)
    assert (found.name, found.region, found.country) == expected
    assert found.latitude is not None


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Springfield", ("Springfield", None, None)),
        ("Karsk", ("Karsk", None, None)),
        ("Karsk, Russia", ("Karsk", None, "Russia")),
        ("Lyon, Hawaii", ("Lyon", "Hawaii", US)),
    ],
)
def test_a_doubtful_place_keeps_its_name_alone(place, words, expected):
    found = place(words)
    assert (found.name, found.region, found.country) == expected
    assert (found.latitude, found.geonames_id) == (None, None)


def test_other_places_tell_names_apart(read):
    assert read("PEORIA, Ill. - A man was [shot] in Springfield.")[0].region == "Illinois"
    assert read("A fire [broke] out in Birmingham, Alabama officials said.")[0].country == US
    assert read("Troops [clashed] in Georgia, officials in Tbilisi said.")[0].country == "Georgia"


@pytest.mark.parametrize(
    "text",
    [
        "A man was [shot] in the chest.",
        "A man was [shot] in March.",
        "A man was [shot] on Memphis Street.",
        "Police [shot] at Jackson.",
        "Washington [said] that Jackson had [resigned].",
        "The Bank of England [raised] its base rate to 5.25 percent from 5 percent.",
        "NORVIK [SELLS] UNIT IN 50 MLN STG DEAL",
        "Norvik [bought] a stake in Lincoln Corp. It [invested] in Lincoln last year.",
        "Norvik [sold] its plant in Ohio.",
        "Norvik will [sell] its subsidiary in Dayton, Ohio, and a division.",
        "He spoke at a White House news [conference].",
        "The bonds will [trade] in Basel, Geneva and Zurich.",
        "[Exports] to Japan [rose].",
        "Refugees [fled] from Sudan.",
        "The strong yen has [hit] Japan hard.",
        "Floods [killed] 40 in France, Germany and Italy.",
        "LONDON (Reuters) - Norvik [agreed] to [buy] Baltic and [forecast] a profit.",
        "LONDON (Reuters) - Share prices [collapsed] on Monday.",
        "LONDON (Reuters) - A Nigerian ferry [capsized] on Monday.",
    ],
)
def test_no_place_is_given_where_the_text_has_none(read, text):
    assert not any(read(text))


def test_the_lead_goes_before_the_dateline(read):
    found = read("LONDON - An [earthquake] [struck] Nepal on Monday. Twelve people were [killed].")
    assert [(each.name, each.basis) for each in found] == [
        ("Nepal", "inherited"),
        ("Nepal", "stated"),
        ("Nepal", "lead"),
    ]


def test_a_disaster_takes_only_the_country_of_the_dateline(read):
    (quake,) = read("TOKYO (Reuters) - A strong [earthquake] killed 12 people on Monday.")
    assert (quake.name, quake.basis) == ("Japan", "lead")


def test_a_background_event_does_not_take_the_dateline(read):
    shot, killed = read("TULSA, Okla. (AP) - A man was [shot]. His brother was [killed] in 2009.")
    assert (shot.name, killed) == ("Tulsa", None)


def test_a_street_and_a_neighbourhood_give_way_to_the_town(read):
    text = "A man was [shot] on Elm Street in the Fairlea neighborhood, Denver police said."
    assert read(text)[0].name == "Denver"


def test_hard_wrapped_text_is_read(place):
    assert place("Los\n  Angeles").name == "Los Angeles"


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        ("Tennessee", "Memphis", True),
        ("the United States", "Memphis", True),
        ("the United States", "Tennessee", True),
        ("Memphis", "Memphis", True),
        ("Russia", "Karsk, Russia", True),
        ("Borovia", "Karsk, Borovia", True),
        ("Memphis", "Tennessee", False),
        ("Texas", "Memphis", False),
        ("Memphis", "Nashville", False),
        ("Paris", "Paris, Texas", False),
        ("Sao Paulo", "Campinas", False),
        ("Sao Paulo state", "Campinas", True),
    ],
)
def test_a_place_contains_those_within_it(place, outer, inner, expected):
    assert place(outer).contains(place(inner)) is expected


def test_odd_docs_get_a_result_for_each_mention(base):
    for doc, predicates in odd_docs(base):
        assert len(read_locations(FlatDoc(doc), predicates)) == len(predicates)
