"""An event's facts from its mentions'."""

from dataclasses import replace
from itertools import permutations

from spacy_eventcoref import Facts, Interval, Location, Party, Quantity
from spacy_eventcoref.coref.merging import Report, merge_facts


def party(role, name):
    return Party(role, name, name, is_named=name[0].isupper())


def said(title, day=None, status="happened", *, who=(), figures=(), **others):
    parties = tuple(party(*each.split(" ", 1)) for each in who)
    quantities = tuple(Quantity(*each) for each in figures)
    return Facts("kind", status, title, parties, quantities=quantities, reported=day, **others)


def merge(*facts, documents=None):
    """Each is a document of its own, unless they are named. No order may matter."""
    reports = list(map(Report, documents or range(len(facts)), facts))
    (merged,) = {merge_facts(order) for order in permutations(reports)}
    return merged


def values(facts):
    return {quantity.kind: quantity.value for quantity in facts.quantities}


def test_the_latest_figure_wins_with_its_title_even_if_it_is_lower():
    first = said("Quake kills 40", "2024-05-01", figures=[("killed", 40), ("injured", 90)])
    later = said("Quake kills 31", "2024-05-03", figures=[("killed", 31)])
    merged = merge(first, later)
    assert (values(merged), merged.title) == ({"killed": 31, "injured": 90}, "Quake kills 31")


def test_without_dates_the_higher_toll_is_the_later():
    tolls = [said(f"{n} die", figures=[("killed", n)]) for n in (5, 23, 12)]
    assert values(merge(*tolls)) == {"killed": 23}


def test_the_levels_of_a_change_come_from_one_mention():
    first = said("a", "2024-05-01", figures=[("old_level", 5), ("new_level", 6)])
    assert values(merge(first, said("b", "2024-05-02", figures=[("new_level", 7)]))) == {
        "new_level": 7
    }


def test_the_latest_status_wins_with_its_title():
    plan, off = (
        said("A to buy B", "2024-05-01", "planned"),
        said("A drops B", "2024-06-01", "negated"),
    )
    done = said("A buys B", "2024-07-01")
    assert (merge(plan, off).status, merge(plan, off).title) == ("negated", "A drops B")
    assert (merge(plan, off, done).status, merge(plan, off, done).title) == ("happened", "A buys B")
    assert merge(done, said("A may have bought B", "2024-08-01", "possible")).status == "happened"


def test_a_headline_does_not_make_a_plan_a_deed():
    facts = said("A buys B"), said("A to buy B", status="planned")
    assert merge(*facts, documents="aa").status == "planned"


def test_nothing_is_taken_from_a_document_about_other_parties():
    merged = merge(
        said("Norvik buys Baltic", who=["buyer Norvik", "goods Baltic"]),
        said("Norvik's purchase", who=["buyer Norvik"]),
        said("Quellon buys", "2024-05-09", who=["buyer Quellon", "seller Ardent"]),
        said("Deal", "2024-05-09", figures=[("price", 9)]),
        documents="abcc",
    )
    assert list(map(str, merged.parties)) == ["buyer: Norvik", "goods: Baltic"]
    assert (merged.title, merged.quantities) == ("Norvik buys Baltic", ())


def test_a_role_is_filled_from_another_mention_and_a_name_replaces_a_description():
    first = said("a", who=["attacker Ilo Marenko", "victim a man"])
    merged = merge(
        first, said("b", who=["victim Tom Brell"]), said("c", who=["target Volna Depot"])
    )
    assert sorted(party.name for party in merged.parties) == [
        "Ilo Marenko",
        "Tom Brell",
        "Volna Depot",
    ]


def test_a_day_and_a_town_have_the_votes_of_what_contains_them():
    def at(time, *place):
        return said(time, interval=Interval(None, None, time, "stated"), location=Location(*place))

    state = ("Tennessee", "Tennessee", "United States")
    merged = merge(
        at("2024-05", *state), at("2024-05-02", "Memphis", *state[1:]), at("2023", "Oslo")
    )
    assert (merged.interval.time, merged.location.name) == ("2024-05-02", "Memphis")


def on(day):
    return Interval(day, day, day, "stated")


def test_nothing_is_taken_from_a_document_about_another_day_or_region():
    here, there = Location("Karsk", "Ostmark"), Location("Otaru", "Hokkaido")
    reports = [said("Blast", "2024-05-08", interval=on("2024-05-07"), location=here)] * 2
    earlier = said("Blast", "2024-05-01", figures=[("killed", 3)])
    elsewhere = said("Blast", "2024-05-09", figures=[("injured", 9)], location=there)
    merged = merge(*reports, earlier, elsewhere)
    assert (merged.interval.time, merged.location, merged.quantities) == ("2024-05-07", here, ())


def test_mentions_without_a_type_share_their_facts_only_if_they_are_worded_alike():
    lead = replace(said("Ferry runs aground", who=["actor Norvik Star"]), type=None)
    alike, unlike = (
        Facts(None, "happened", title, interval=on("2024-05-07"))
        for title in ("Ferry ran aground", "Cafe runs out of milk today")
    )
    assert (merge(lead, alike).interval, merge(lead, unlike).interval) == (alike.interval, None)


def test_an_unnamed_thing_is_a_party_only_in_a_role_of_the_type():
    prices = Party("asset", "prices", "p1", "thing", is_named=False)
    who = (party("actor", "Norvik"), prices)
    assert merge(Facts("price change", parties=who)).parties == who
    assert merge(Facts(None, parties=who)).parties == who[:1]


def test_only_names_are_added_to_the_parties_that_a_mention_gives():
    lead = said("Holt shot", who=["victim Holt"])
    vague, named = (said("Shot", who=[f"attacker {name}"]) for name in ("a teen", "Berg"))
    assert [party.name for party in merge(lead, vague).parties] == ["Holt"]
    assert {party.name for party in merge(lead, named).parties} == {"Holt", "Berg"}


def test_an_owner_that_the_title_lacks_counts_only_while_the_article_opens():
    early, late = (said("Small loss", who=["owner Norvik"], start=start) for start in (40, 900))
    assert (merge(early).parties, merge(late).parties) == (early.parties, ())


def test_a_vague_event_takes_no_time_from_a_mention_of_other_figures_or_names():
    def loss(title, who, time=None):
        interval = time and Interval(None, None, time, "stated")
        return replace(said(title, who=who, interval=interval), type="earnings")

    own = loss("Norvik quarter loss of 297 million", ["company Norvik", "measure the loss"])
    for title, who, time in [
        ("Norvik quarter loss of 297 million", ["company Norvik"], "1985"),
        ("Norvik quarter loss of 696 million", ["company Norvik"], None),
        ("Quarter loss of 297 million", ["owner Tarn"], None),
    ]:
        merged = merge(own, loss(title, who, "1985"))
        assert (merged.interval and merged.interval.time) == time


def test_a_minor_event_keeps_only_the_parties_that_its_title_shows():
    who = (party("actor", "Norvik Corp"), party("owner", "Japan"), party("affected", "Tarn"))
    facts = Facts(None, title="Norvik hires Japanese banks", parties=who, start=900)
    assert merge(facts).parties == who[:1]


def test_a_death_takes_no_count_of_the_injured_from_another_mention():
    killed = replace(said("Boy killed", figures=[("killed", 1)]), type="death")
    hurt = replace(said("Boy hurt", figures=[("injured", 1)]), type="injury")
    assert values(merge(killed, killed, hurt)) == {"killed": 1}


def test_a_mention_of_another_type_gives_no_status_title_or_change():
    bought = replace(said("Norvik buys Tarn", "2024-05-01"), type="acquisition")
    paid = said("Fee may rise", "2024-05-02", "possible", figures=[("new_level", 9)])
    merged = merge(bought, bought, paid)
    assert (merged.title, merged.status, values(merged)) == ("Norvik buys Tarn", "happened", {})


def test_another_document_adds_no_firm_unless_it_shares_a_name():
    own = said("Norvik signs deal", who=["buyer Norvik"])
    other = replace(said("Deal"), parties=(Party("seller", "Tarn", "Tarn", "organisation"),))
    assert len(merge(own, other).parties) == 1
    assert len(merge(own, other, documents="aa").parties) == 2
