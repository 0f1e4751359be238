"""Sentences whose plainest reading is false, through all the readers together."""

import pytest

from spacy_eventcoref import make_doc


@pytest.fixture
def facts(nlp):
    """The facts of the mention at the star."""

    def call(marked):
        doc = nlp(make_doc(nlp, marked.replace("*", ""), date="2024-03-06"))
        (span,) = (s for s in doc.spans["events"] if s.start_char == marked.index("*"))
        return span._.event_facts

    return call


@pytest.mark.parametrize(
    ("marked", "title"),
    [
        ("Police *said they are looking for a van.", "Police say they are looking for van"),
        ("Output *rose 22 pct in 1986 from 1985's level.", "Output rises 22% from 1985's level"),
        (
            "Exports *fell in calendar 1986, to 5 tonnes from 6 tonnes.",
            "Exports fall to 5 tonnes from 6 tonnes",
        ),
        (
            "Norvik Corp filed a suit against him to *recover the money.",
            "Norvik Corp aims to recover money",
        ),
        ("Borovia passed a law in an attempt to *cut waste.", "Attempt to cut waste"),
        (
            "Anyone who saw it is *asked to call police at (904) 555-0100.",
            "Anyone who saw it is asked to call police at (904) 555-0100",
        ),
        (
            "Lund would not say whether the man had fled or was in *custody.",
            "Lund would not say whether the man had fled or was in custody",
        ),
        ("Borovia sought help in order to *cut its debt.", "Aim to cut Borovia's debt"),
        (
            "The suspect had no lawyer *listed in court records.",
            "No lawyer listed in court records",
        ),
        (
            "Teen killed, another *injured in shooting in North City - KMOV.com",
            "Another injured in shooting in North City",
        ),
        ("Cocoa *production is forecast to rise.", "Cocoa production is forecast to rise"),
        ("The victim was *identified as Ann Lund.", "Victim identified as Ann Lund"),
    ],
)
def test_a_title_keeps_the_sense_of_its_sentence(facts, marked, title):
    assert facts(marked).title == title


@pytest.mark.parametrize(
    ("marked", "wrong"),
    [
        ("5 teens injured in *shooting at Bridgeport party", "attacker: 5 teens"),
        ("Man found guilty in *shooting death of girl", "attacker: man"),
        ("Norvik Corp sued Tarn Inc to *recover the money.", "actor: Tarn Inc"),
        ("A study group *urges larger oil reserves.", "addressee: larger oil reserves"),
        (
            '"The guy came back," he said. "This is the worst day ever," he *said.',
            "speaker: the guy",
        ),
        ("It took a writedown on its U.S. *operations.", "owner: U.S."),
        ("He was charged with *murder, assault and possession of a weapon.", "victim: a weapon"),
        (
            "Precambrian, which is 89 pct owned by <Mark Resources Inc>, said it *took the "
            "writedown in accordance with new guidelines.",
            "actor: Mark Resources Inc",
        ),
        (
            "It completed its *acquisition of Johnson and Johnson Co's Pitman-Moore unit.",
            "goods: Johnson and Johnson Co",
        ),
        ("Police: 15-year-old Danville boy shot and *killed.", "killer: 15-year-old Danville boy"),
        ("Girl kills self with gun found in Ga. home, dad *charged", "actor: dad"),
        ("This is Laredo's 12th *homicide of 2016.", "killer: Laredo"),
        ("Police found a gun which was reported *stolen by Ann Lund.", "thief: Ann Lund"),
        ("Norvik Corp made an offer for Tarn Inc when it was *sold in 1985.", "goods: Norvik Corp"),
        ("Norvik Corp has granted Tarn Inc an option to *buy shares.", "buyer: Norvik Corp"),
    ],
)
def test_a_party_is_not_given_another_s_role(facts, marked, wrong):
    assert wrong.lower() not in {str(party).lower() for party in facts(marked).parties}


@pytest.mark.parametrize(
    ("marked", "place"),
    [
        ("Two men were *killed in Prince George's County.", "Prince George's County"),
        ("A man was *shot in the area of Bartlett and Fuller Streets.", None),
    ],
)
def test_a_place_is_no_part_of_another_name(facts, marked, place):
    location = facts(marked).location
    assert (location and location.name) == place


@pytest.mark.parametrize(
    ("marked", "status"),
    [
        ("Lund was charged with attempted *murder.", "happened"),
        ("There is no word yet on any *charges.", "possible"),
        ("Norvik Corp forecasts *higher earnings.", "possible"),
        ("The government had expected the *increase.", "happened"),
        (
            "A prospectus on the *merger is out. Holders will vote on the proposed merger.",
            "planned",
        ),
        ("Let's *put these men in jail.", "possible"),
        ("Talks will resume at noon, *following a decision to extend them.", "happened"),
    ],
)
def test_a_status_is_not_taken_from_the_wrong_word(facts, marked, status):
    assert facts(marked).status == status


def test_a_deadline_is_no_time_of_the_proposal(facts):
    assert facts("Lund has *proposed the ending of quotas by 2030.").interval.last == "2024-03-06"


@pytest.mark.parametrize(
    ("marked", "status"),
    [
        ("Norvik Corp *made a takeover bid for Tarn Inc.", "planned"),
        ("Norvik Corp made a takeover *bid for Tarn Inc.", "planned"),
        ("Norvik Corp *bid $30 million for Tarn Inc.", "planned"),
        ("Tarn Inc rejected a takeover *offer from Norvik Corp.", "possible"),
        ("Norvik Corp withdrew its *bid for Tarn Inc.", "negated"),
        ("Norvik Corp completed its tender *offer for Tarn Inc.", "happened"),
        ("Norvik Corp *bought Tarn Inc after a bid.", "happened"),
    ],
)
def test_a_bid_has_the_status_of_its_purchase(facts, marked, status):
    found = facts(marked)
    assert (found.type, found.status) == ("acquisition", status)


def test_the_title_of_a_bid_says_that_it_was_made(facts):
    title = facts("Norvik Corp *made a takeover bid for Tarn Inc.").title
    assert title == "Norvik Corp makes takeover bid for Tarn Inc"


def test_a_clause_after_a_place_tells_of_what_happened_there(facts):
    found = facts("The *earthquake in Erzincan, Turkey, which killed 11 people, damaged a school.")
    assert (found.title, found.location.name) == ("Earthquake in Erzincan", "Erzincan")
    assert [(each.kind, each.value) for each in found.quantities] == [("killed", 11)]


def test_who_is_asked_for_something_does_not_ask(facts):
    parties = facts("Farmers *demanded a better deal from the EC.").parties
    assert [party.role for party in parties if party.name == "EC"] == ["addressee"]


@pytest.mark.parametrize(("verb", "status"), [("expects", "possible"), ("reported", "happened")])
def test_a_change_before_a_noun_has_the_noun_s_status(facts, verb, status):
    assert facts(f"Norvik Corp said it {verb} *improved results in 1987.").status == status
