"""The feature types that are matched across a story, and the HDPs that read them."""

import pytest
from conftest import mention

from spacy_eventcoref import DocumentRecord, EventCorefError, MentionRecord
from spacy_eventcoref.coref.matching import READERS, matched_mentions
from spacy_eventcoref.facts import Facts, Interval, Location, Party
from spacy_eventcoref.feature_types import MATCHED


def values(name, facts, features=None):
    mentions = tuple(MentionRecord(0, 1, "", "", features or {}, facts=each) for each in facts)
    found = matched_mentions([DocumentRecord("", None, {}, mentions)], [name])
    return [each.features.get(name) for each in found]


def test_every_matched_type_has_a_reader_and_is_missing_without_facts():
    assert READERS.keys() == MATCHED.keys()
    assert all(values(name, [None, Facts()]) == [None, None] for name in MATCHED)


def test_a_short_name_is_the_commonest_full_one_and_joins_no_others():
    names = ["Berg", "Anna Berg", "Jon Berg", "Jon Berg", "Norvik Corp.", "Norvik"]
    facts = [Facts(parties=(Party("victim", name, name),)) for name in names]
    assert values("MP1", facts) == ["berg jon", "anna berg", *["berg jon"] * 2, *["norvik"] * 2]
    assert values("MP0", facts) == [None] * 6


def test_a_description_goes_by_its_noun():
    names = ["two armed robbers", "a robber", "police"]
    facts = [Facts(parties=(Party("thief", name, name, is_named=False),)) for name in names]
    assert values("MP0", facts) == ["robber", "robber", "police"]


def test_a_region_is_its_commonest_town_and_joins_no_others():
    towns = [("Austin", 1), ("Dallas", 2), ("Dallas", 2), ("Texas", 3)]
    places = [Location(name, "Texas", "United States", geonames_id=n, start=n) for name, n in towns]
    found = values("NLOC", [Facts(location=place) for place in [*places, Location("Karsk")]])
    assert found == ["Austin, Texas, United States", *["Dallas, Texas, United States"] * 3, "Karsk"]


def test_a_period_is_the_day_within_it():
    periods = [
        ("2024-05-01", "2024-05-31", "2024-05"),
        ("2024-05-07", "2024-05-07", "2024-05-07"),
        ("2023-01-01", "2023-12-31", "2023"),
        (None, None, "--05"),
        (None, None, "--05-29"),
        (None, "2024-05-08", None),
    ]
    found = values("NTMP", [Facts(interval=Interval(*period, "stated")) for period in periods])
    assert found == ["2024-05-07", "2024-05-07", "2023", "--05-29", "--05-29", None]


def test_beside_a_mention_without_facts_the_kind_is_the_synonym_cluster():
    features = {"HV": "purchase", "HVS": "buy"}
    assert values("ET", [Facts(type="acquisition"), Facts()], features) == [
        "acquisition",
        "purchase",
    ]
    assert values("ET", [Facts(type="acquisition"), None], features) == ["buy", "buy"]


def test_a_users_feature_of_the_same_name_is_left_alone():
    assert values("ET", [Facts(type="death")], {"ET": "mine"}) == ["mine"]


def events(nlp, *said):
    docs = list(nlp.pipe(text for text, _ in said))
    nlp.get_pipe("event_coref").resolve(docs)
    return [mention(doc, word)._.event_id for doc, (_, word) in zip(docs, said, strict=True)]


def test_any_model_can_read_matched_types(make_nlp):
    model = {"@misc": "spacy_eventcoref.SameLemma.v1", "feature": "ET+MP1"}
    first, second, third = events(
        make_nlp(event_coref={"model": model, "story_threshold": 0}),
        ("A gunman killed Anna Berg on Monday.", "killed"),
        ("A gunman murdered Berg on Monday.", "murdered"),
        ("A gunman killed Jon Lind on Monday.", "killed"),
    )
    assert first == second != third


def test_the_kind_of_event_needs_the_verb(make_nlp):
    model = {"@misc": "spacy_eventcoref.SameLemma.v1", "feature": "ET"}
    nlp = make_nlp(event_features={"features": ["LF"]}, event_coref={"model": model})
    with pytest.raises(EventCorefError, match="reads HV"):
        nlp("AMD bought ATI.")


@pytest.mark.parametrize(("model", "n_events"), [("hdp-flat", 1), ("hdp-struct", 2)])
def test_the_dependencies_part_two_statements(make_nlp, model, n_events):
    found = events(
        make_nlp(event_coref={"model": model, "story_threshold": 0}),
        ("Police said the driver was arrested.", "said"),
        ("Police said that the driver had been arrested.", "said"),
        ("Doctors said the passenger died.", "said"),
    )
    assert found[0] == found[1]
    assert len(set(found)) == n_events
