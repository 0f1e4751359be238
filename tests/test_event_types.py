import pytest
from spacy.tokens import Doc

from spacy_eventcoref.annotate.event_types import EventTypes, direction_of, is_kind_of, is_part_of
from spacy_eventcoref.annotate.event_types.relations import KINDS, PARTS
from spacy_eventcoref.annotate.event_types.table import built_in
from spacy_eventcoref.annotate.parties import read_parties
from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.facts import Party


def every_word(doc):
    return [Predicate(doc[token.i : token.i + 1], token, None, {}) for token in doc]


@pytest.fixture
def read(base):
    """Returns the type of the word in brackets, and its parties as "role name"."""

    def read(text, custom=None):
        doc = base(text.replace("{", "").replace("}", ""))
        predicates = every_word(doc)
        found = EventTypes(custom or {}).read(doc, predicates, read_parties(doc, predicates, "a"))
        kind, parties = found[[token.idx for token in doc].index(text.index("{"))]
        return kind, [f"{party.role} {party.name}" for party in parties]

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rebels {fired} two rockets.", "attack"),
        ("The club {fired} its manager.", "departure"),
        ("He {fired} three shots.", "shooting"),
        ("A {fire} destroyed the mill.", "fire"),
        ("The gunman opened {fire}.", "shooting"),
        ("The bank {raised} its base rate.", "rate change"),
        ("Norvik {raised} its dividend.", "dividend"),
        ("Norvik {raised} 40 million dollars.", "offering"),
        ("She {raised} three children.", None),
        ("Norvik Corp 4th qtr {loss}.", "earnings"),
        ("Norvik {sold} its ferry division.", "acquisition"),
        ("Norvik {sold} ten-year bonds.", "offering"),
        ("France {sold} 50,000 tonnes of wheat.", "trade"),
        ("Oil prices {rose} 5 percent.", "price change"),
        ("Exports {rose} in May.", "trade"),
        ("The unemployment rate {rose} in May.", "indicator"),
        ("The sun {rose}.", None),
        ("Norvik {launched} a new phone.", "launch"),
        ("The army {launched} an attack.", "attack"),
        ("Norvik {launched} a takeover bid.", "acquisition"),
        ("A strong quake {hit} the coast.", "earthquake"),
        ("An {aftershock} followed the quake.", "aftershock"),
        ("The union called a {strike}.", "strike"),
        ("The air {strike} came at dawn.", "attack"),
        ("He was {charged} with fraud.", "charge"),
        ("She {charged} her phone.", None),
        ("He died of a heart {attack}.", None),
        ("The mayor {stepped} down.", "departure"),
        ("Norvik {laid} 200 workers off.", "layoff"),
        ("Norvik {declared} a dividend.", "dividend"),
        ("Norvik {signed} a contract.", "contract"),
        ("Norvik {reported} a loss.", "earnings"),
        ("Norvik {announced} the purchase.", "statement"),
        ("Norvik {agreed} to buy Tarn Inc.", "agreement"),
        ("Norvik {bought} Baltic Ferries.", "acquisition"),
        ("Norvik {bought} 40 aircraft.", "trade"),
        ("A bidding {war} broke out.", "acquisition"),
        ("The {tremor} came at dawn.", "earthquake"),
        ("The {negotiations} went on.", "negotiation"),
        ("The rebels {toppled} the government.", "departure"),
        ("The storm {flattened} 40 homes.", "damage"),
        ("A truck {rammed} the gate.", "crash"),
        ("The pilots {went} on strike.", "strike"),
        ("The talks {collapsed}.", "cancellation"),
        ("Sales were {up} 5 percent.", "earnings"),
        ("Retail sales {rose} in May.", "indicator"),
        ("Its market share {rose} in May.", "change"),
        ("Norvik {plans} to buy Tarn Inc.", None),
    ],
)
def test_a_word_is_typed_by_its_context(read, text, expected):
    assert read(text)[0] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Norvik Corp {bought} Tarn Inc from Elde Ltd.", ("buyer", "goods", "seller")),
        ("Elde Ltd {sold} Tarn Inc to Norvik Corp.", ("seller", "goods", "buyer")),
        ("Tarn Inc was {bought} by Norvik Corp.", ("buyer", "goods")),
        ("Norvik Corp's {purchase} of Tarn Inc is done.", ("buyer", "goods")),
        ("Elde Ltd's {sale} of Tarn Inc is done.", ("seller", "goods")),
        ("Norvik Corp {completed} the purchase of Tarn Inc.", ("buyer", "goods")),
        ("Norvik Corp {made} a bid for Tarn Inc.", ("buyer", "goods")),
        ("Norvik Corp bought Tarn Inc today. The {takeover} was a surprise.", ("buyer", "goods")),
        ("Norvik Corp bought Tarn Inc today. The {deal} was a surprise.", ("buyer", "goods")),
    ],
)
def test_wordings_of_one_deal_agree_and_the_doer_is_first(read, text, expected):
    names = {"buyer": "Norvik Corp", "goods": "Tarn Inc", "seller": "Elde Ltd"}
    assert read(text) == ("acquisition", [f"{role} {names[role]}" for role in expected])


def test_the_takeover_is_nobody_s_after_two(read):
    text = "Norvik Corp bought Tarn Inc and Elde Ltd bought Berg Inc today. The {takeover} failed."
    assert read(text) == ("acquisition", [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Norvik Corp {talks} went on.", ["party Norvik Corp"]),
        (
            "Japanese banks {issued} bonds.",
            ["issuer Japanese banks", "security bonds", "owner Japan"],
        ),
    ],
)
def test_an_owner_has_the_doer_s_role_only_where_there_is_no_doer(read, text, expected):
    assert read(text)[1] == expected


def test_the_firm_of_a_stake_is_the_target(read):
    assert "target Tarn Inc" in read("Norvik Corp {bought} a stake in Tarn Inc.")[1]


def test_no_grammatical_label_is_left_without_a_type(base):
    doc = base("They waited.")
    labels = ("with", "ARG1", "owner", "ARG0", "from", "despite")
    parties = [Party(label, label, label) for label in labels]
    [(kind, found)] = EventTypes({}).read(doc, every_word(doc)[1:2], [parties])
    assert kind is None
    assert " ".join(p.role for p in found) == "actor counterpart affected owner source participant"


def test_a_new_type_wins_over_the_built_in_ones(read):
    custom = {"product recall": {"words": ["recall", "Call Back"], "roles": {"ARG0": "firm"}}}
    expected = ("product recall", ["firm Norvik Corp", "affected the cars"])
    assert read("Norvik Corp {recalled} the cars.", custom) == expected
    assert read("Norvik Corp {called} back the cars.", custom) == expected
    assert read("Norvik Corp {issued} a recall.", custom)[0] == "product recall"
    assert read("Norvik Corp {recalled} the cars.")[0] == "recall"


def test_a_known_type_gains_words_and_keeps_its_own(read):
    custom = {"acquisition": {"words": ["swallow"]}}
    expected = ("acquisition", ["buyer Norvik Corp", "goods Tarn Inc"])
    assert read("Norvik Corp {swallowed} Tarn Inc.", custom) == expected
    assert read("Norvik Corp {bought} Tarn Inc.", custom) == expected


@pytest.mark.parametrize(
    ("custom", "message"),
    [
        (["recall"], "must map each type's name"),
        ({"": {"words": ["a"]}}, "no name for a type"),
        ({"x": ["pull"]}, "'x' must be a dict"),
        ({"x": {}}, "must be a list of words"),
        ({"x": {"words": "pull"}}, "must be a list of words"),
        ({"x": {"words": ["-"]}}, "'-', which is no word"),
        ({"x": {"word": ["pull"]}}, "has the key 'word'"),
        ({"x": {"words": ["pull"], "roles": ["maker"]}}, "must be a dict"),
        ({"x": {"words": ["pull"], "roles": {"maker": "ARG0"}}}, "none of ARG0, ARG1"),
        ({"x": {"words": ["pull"], "roles": {"ARG0": 1}}}, "the name 1"),
        ({"x": {"words": ["pull"]}, "y": {"words": ["Pull"]}}, "both 'x' and 'y'"),
    ],
)
def test_a_malformed_setting_is_refused(custom, message):
    with pytest.raises(EventCorefError, match=message):
        EventTypes(custom)


@pytest.mark.parametrize("words", [[], ["\n"], ["\n", "attack", " ", "-"]])
def test_a_doc_without_a_parse_is_read(base, words):
    doc = Doc(base.vocab, words=words)
    found = EventTypes({}).read(doc, every_word(doc), [()] * len(doc))
    assert [kind for kind, _ in found] == [word if word == "attack" else None for word in words]


def test_relations_name_only_built_in_types():
    named = {*PARTS, *KINDS}.union(*PARTS.values(), *KINDS.values())
    assert named <= set(built_in().senses)
    assert is_part_of("landslide", "earthquake") and not is_part_of("earthquake", "landslide")
    assert is_kind_of("shooting", "attack") and not is_kind_of(None, None)


def test_opposites_have_opposite_directions():
    assert [direction_of(word) for word in ("rise", "fall", "say")] == [1, -1, 0]
