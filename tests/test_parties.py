import pytest
from spacy.tokens import Doc, Span

from spacy_eventcoref.annotate.parties import read_parties
from spacy_eventcoref.annotate.predicate import Predicate


def predicate(token):
    return Predicate(token.doc[token.i : token.i + 1], token, None, {})


def parties_in(doc, word, digest="a"):
    """The parties of the word's last occurrence."""
    token = [token for token in doc if token.text == word][-1]
    return read_parties(doc, [predicate(token)], digest)[0]


@pytest.fixture
def read(base):
    """Returns the parties of the word in brackets."""

    def read(text, digest="a"):
        word = text.partition("{")[2].partition("}")[0]
        return parties_in(base(text.replace("{", "").replace("}", "")), word, digest)

    return read


def shown(parties):
    return "; ".join(sorted(f"{party.role} {party.name}" for party in parties))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The Bank of England {raised} its base rate to 5.25 percent from 5 percent.",
            "ARG0 Bank of England; ARG1 its base rate",
        ),
        ("Procter & Gamble Co {declined} to comment.", "ARG0 Procter & Gamble Co"),
        ("Tarn Oil and Gas Plc {said} it would drill.", "ARG0 Tarn Oil and Gas Plc"),
        ("Mayor Ann Tolland {resigned} on Monday.", "ARG0 Ann Tolland"),
        ("Norvik Corp <NRVK.O> {sued} Tarn Inc (NYSE: TRN).", "ARG0 Norvik Corp; ARG1 Tarn Inc"),
        ("MEMPHIS, Tenn. - A man was {shot} in the chest on Thursday night.", "ARG1 a man"),
        ("OSLO (Reuters) - Norvik Corp {closed} a plant.", "ARG0 Norvik Corp; ARG1 a plant"),
        ("Norvik Corp and Tarn Inc agreed to {merge}.", "ARG0 Norvik Corp; ARG0 Tarn Inc"),
        ("Gunmen {killed} 14 villagers in Karsk on Monday.", "ARG0 gunmen; ARG1 14 villagers"),
        ("Gunmen killed 14 villagers and {wounded} 30 in Karsk.", "ARG0 gunmen"),
        ("Insurer Norvik {apologized}.", "ARG0 Norvik"),
        ("North American Freight Ltd {apologized}.", "ARG0 North American Freight Ltd"),
        ("Tarn Banks of Florida Inc {apologized}.", "ARG0 Tarn Banks of Florida Inc"),
        ("Elde Bank and Trust Co will {apologize}.", "ARG0 Elde Bank and Trust Co"),
        ("Thousands of refugees {fled} to Turkey.", "ARG0 thousands of refugees"),
    ],
)
def test_names_are_whole_and_bare(read, text, expected):
    assert shown(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Norvik Corp said it agreed to {buy} Baltic Ferries from Tarn Inc for $310 million.",
            "ARG0 Norvik Corp; ARG1 Baltic Ferries; from Tarn Inc",
        ),
        (
            "Norvik Corp denied that it will {buy} Baltic Freight for $400 million.",
            "ARG0 Norvik Corp; ARG1 Baltic Freight",
        ),
        (
            "Norvik Corp said it signed an agreement to {acquire} Tarn Inc.",
            "ARG0 Norvik Corp; ARG1 Tarn Inc",
        ),
        (
            "Norvik Corp said it agreed to be {acquired} by Tarn Inc.",
            "ARG0 Tarn Inc; ARG1 Norvik Corp",
        ),
        ("Norvik Corp urged Tarn Inc to {sell} the mine.", "ARG0 Tarn Inc; ARG1 the mine"),
        ("Norvik Corp completed the {acquisition} of Tarn Inc.", "ARG0 Norvik Corp; ARG1 Tarn Inc"),
        ("Norvik Corp made a {bid} for Tarn Inc.", "ARG0 Norvik Corp; for Tarn Inc"),
        ("Norvik Corp rejected a {bid} from Tarn Inc.", "from Tarn Inc; to Norvik Corp"),
        ("Norvik Corp said its board declared a {dividend}.", "ARG0 Norvik Corp"),
        (
            "Norvik Corp {raised} its stake in Tarn Inc.",
            "ARG0 Norvik Corp; ARG1 its stake; in Tarn Inc",
        ),
        ("Police are investigating the girl's {death}.", "ARG1 the girl"),
        ("Police arrested a man who {robbed} a bank.", "ARG0 a man; ARG1 a bank"),
        ("An officer {shot} and killed a man.", "ARG0 an officer; ARG1 a man"),
        ("Man {shot} in Memphis", "ARG1 man"),
        ("Norvik to {buy} Baltic Ferries", "ARG0 Norvik; ARG1 Baltic Ferries"),
        ("Japan's trade surplus {jumped} in May.", "ARG1 trade surplus; owner Japan"),
        ("Indonesian exports will {rise}.", "ARG1 Indonesian exports; owner Indonesia"),
        ("The {talks} at Norvik Corp's plant ended.", "owner Norvik Corp"),
        ("Norvik Corp said profits {fell}.", "ARG1 profits; owner Norvik Corp"),
        ("Norvik Corp said oil prices {fell}.", "ARG1 oil prices"),
        (
            "Norvik Corp began the {purchase} of Tarn Inc engines.",
            "ARG0 Norvik Corp; ARG1 Tarn Inc engines",
        ),
        ("The quake in Erzincan, which {killed} 11, damaged a school.", "ARG0 the quake"),
        ("The earthquake in Turkey, which {killed} 11, damaged a school.", "ARG0 the earthquake"),
        ("Lund visited a mine in Chile, which {exports} copper.", "ARG0 Chile; ARG1 copper"),
        ("Pan Am announced an {order} for 40 aircraft from Boeing.", "ARG0 Pan Am; with Boeing"),
        (
            "Norvik Corp won an {order} for 40 aircraft from Tarn Inc.",
            "from Tarn Inc; to Norvik Corp",
        ),
        (
            "Brazil's {suspension} of interest payments hurt.",
            "ARG0 Brazil; ARG1 interest payments",
        ),
        ("Police stopped farmers demanding a better {deal} from the EC.", "ARG0 farmers; from EC"),
        ("The court rejected a {lawsuit} filed by Tarn Inc.", "ARG0 Tarn Inc"),
        ("The {announcement} was made by Tarn Inc.", "ARG0 Tarn Inc"),
        ("Mayor Ann Lund said in a {statement} that it was over.", "ARG0 Ann Lund"),
        ("Mayor Ann Lund told a trade {conference} that it was over.", ""),
        ("Norvik Corp said a {review} is under way.", "owner Norvik Corp"),
        ("A woman was hurt in a Dallas {shooting}.", ""),
        ("Nobody was {injured}.", ""),
        ("Norvik Corp said the U.S. Air force {exercised} an option.", "ARG1 an option"),
        ("A Canadian tourist {died}.", "ARG1 a Canadian tourist"),
        ("The {investigation} into Tarn Inc goes on.", "ARG1 Tarn Inc"),
        ("It needs the {help} of Tarn Inc.", "ARG0 Tarn Inc"),
        ("The {attack} on the airport was brief.", "ARG1 the airport"),
        ("The {attack} on Monday was brief.", ""),
        ("Norvik Corp sets payout. The {dividend} is 5 cents a share.", "owner Norvik Corp"),
        ("Norvik Corp sets payout. Tarn Inc complained. The {dividend} is 5 cents.", ""),
        ("Norvik Corp chairman Ann Lund {apologized}.", "ARG0 Ann Lund; owner Norvik Corp"),
        ("Norvik Corp announced the {purchase} of Tarn Inc.", "ARG0 Norvik Corp; ARG1 Tarn Inc"),
        (
            "Norvik Corp reached an agreement with Elde Ltd to {acquire} Tarn Inc.",
            "ARG0 Norvik Corp; ARG1 Tarn Inc",
        ),
        (
            "Norvik Corp received an offer from Elde Ltd to {buy} the mine.",
            "ARG0 Elde Ltd; ARG1 the mine",
        ),
        (
            "Malaysia raises a duty. The government {apologized}.",
            "ARG0 the government; owner Malaysia",
        ),
        (
            "Norvik unit {cuts} fares. Baltic Lines Inc, a unit of Norvik Corp, cut its fares.",
            "ARG0 Baltic Lines Inc; ARG1 fares; owner Norvik Corp",
        ),
    ],
)
def test_who_takes_part(read, text, expected):
    assert shown(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Norvik Shipping Corp lost money. Norvik {apologized}.", "Norvik Shipping Corp"),
        ("Mayor Ann Tolland spoke on Monday. Tolland later {resigned}.", "Ann Tolland"),
        ("Mayor Ann Tolland spoke on Monday. She later {resigned}.", "Ann Tolland"),
        (
            "The Baltic Grain Council (BGC) met. The BGC {adjourned}.",
            "Baltic Grain Council (BGC)",
        ),
        ("Norvik Corp (NYSE: NVK) lost money. Then NVK {apologized}.", "Norvik Corp"),
        ("Norvik Corp cut its output. The carmaker {apologized}.", "Norvik Corp"),
        ("Norvik Corp cut its output, a company spokesman {said}.", "Norvik Corp"),
        ("Police held Ivo Lund, 34, on Monday. The 34-year-old later {confessed}.", "Ivo Lund"),
        ("A woman and a boy were hurt. She later {died}.", "a woman"),
        ("Japan Airlines Co cut its fares. Japan {protested}.", "Japan"),
        ("Tarnish <TRN> {apologizes}. Union Tarnish Corp was sorry.", "Union Tarnish Corp"),
        ("Tolland's <TLD> {apologizes}. Tolland's Inc was sorry.", "Tolland's Inc"),
        ("On Monday, Cons Tarn {apologized}. Consolidated Tarn Plc lied.", "Consolidated Tarn Plc"),
        ("Danish Ferries Inc lost money. Then Danish {apologized}.", "Danish Ferries Inc"),
        ("Tarn Corp {apologized}. Union Tarn Inc was sorry.", "Tarn Corp"),
        ("Mr. Ivo Lund met Mr. Per Berg. He later {resigned}.", None),
        ("The NASA Science Fair opened. Then NASA {apologized}.", "NASA"),
        ('Mr. Ivo Lund said, "I think he {lied}."', None),
        ("Police said they {fled} on foot.", None),
        ("Sgt. Ivo Lund said he {died} at the scene.", None),
        ("Ms. Ann Lund confirmed her {death}.", None),
        ("Mr. Ivo Lund spoke. She later {resigned}.", None),
    ],
)
def test_aliases_lead_to_one_party_or_to_none(read, text, expected):
    assert [party.name for party in read(text)] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (["Norvik Corp", "NORVIK", "Norvik Corporation", "Nørvik, Inc."], 1),
        (["the U.S.", "the United States", "American exports"], 1),
        (["the Bank of England", "the Bank of Japan", "Japan"], 3),
    ],
)
def test_a_name_has_one_id_across_documents(read, names, count):
    found = [read(f"On Monday, {name} {{recovered}} quickly.", digest=name) for name in names]
    ids = [party.id for parties in found for party in parties if party.is_named]
    assert (len(ids), len(set(ids))) == (len(names), count)


@pytest.mark.parametrize("who", ["A man", "The Finance Ministry"])
def test_a_description_has_an_id_in_its_own_document_alone(read, who):
    first, again, other = (read(who + " {protested}.", digest)[0] for digest in "aab")
    assert not first.is_named
    assert first.id == again.id != other.id


def test_offsets_are_those_of_the_words_in_the_mention_s_sentence(base):
    doc = base("Mayor Ann Tolland met\nreporters.\n\nShe  sued Norvik\nShipping Corp (NYSE: NVK).")
    assert [(p.name, p.kind, doc.text[p.start : p.end]) for p in parties_in(doc, "sued")] == [
        ("Ann Tolland", "person", "She"),
        ("Norvik Shipping Corp", "organisation", "Norvik\nShipping Corp"),
    ]


@pytest.mark.parametrize("field", ["kb_id", "span_id"])
def test_the_pipeline_s_id_holds_for_all_aliases(base, field):
    doc = base("Norvik Shipping lost money. Then Norvik said it would close.")
    doc.ents = [Span(doc, 0, 2, "ORG", **{field: "Q7"})]
    assert [(p.name, p.id) for p in parties_in(doc, "close")] == [("Norvik Shipping", "Q7")]


def test_entities_without_an_id_change_nothing(base):
    doc = base("The Bank of England cut its rate.")
    before = parties_in(doc, "cut")
    doc.ents = [Span(doc, 3, 4, "GPE", kb_id="NIL")]
    assert parties_in(doc, "cut") == before != ()


@pytest.mark.parametrize(
    "text", ["", " \n\n ", "<> ( - ) 's", "A - - B -", "He said " + "she ran and " * 300 + "fell."]
)
def test_odd_texts_have_an_answer_for_each_word(base, text):
    for doc in base(text), base.make_doc(text), Doc(base.vocab):
        assert len(read_parties(doc, [predicate(token) for token in doc], "a")) == len(doc)


def test_a_long_chain_of_pronouns_is_followed_to_its_end(base):
    clauses = 1500
    doc = Doc(
        base.vocab,
        words=["Tolland", "said"] + ["he", "said"] * clauses,
        tags=["NNP", "VBD"] + ["PRP", "VBD"] * clauses,
        lemmas=["Tolland", "say"] + ["he", "say"] * clauses,
        deps=["nsubj", "ROOT"] + ["nsubj", "ccomp"] * clauses,
        heads=[1, 1] + [head for n in range(clauses) for head in (2 * n + 3, 2 * n + 1)],
    )
    assert shown(parties_in(doc, "said")) == "ARG0 Tolland"


def test_a_sentence_that_the_parser_ends_at_a_ticker_goes_on(base):
    doc = Doc(
        base.vocab,
        words=["Norvik", "AG", "[", "NVK.F", "]", "apologized"],
        spaces=[True, True, False, False, True, False],
        tags=["NNP", "NNP", "-LRB-", "NNP", "-RRB-", "VBD"],
        deps=["compound", "ROOT", "punct", "nsubj", "punct", "ROOT"],
        heads=[1, 1, 3, 5, 3, 5],
    )
    assert shown(parties_in(doc, "apologized")) == "ARG0 Norvik AG"


def test_a_subject_that_the_parser_cuts_in_two_is_whole(base):
    doc = Doc(
        base.vocab,
        words=["Norvik", "said", "it", "and", "Tarn", "apologized"],
        tags=["NNP", "VBD", "PRP", "CC", "NNP", "VBD"],
        lemmas=["Norvik", "say", "it", "and", "Tarn", "apologize"],
        deps=["nsubj", "ROOT", "dobj", "cc", "nsubj", "ccomp"],
        heads=[1, 1, 1, 2, 5, 1],
    )
    assert shown(parties_in(doc, "apologized")) == "ARG0 Norvik; ARG0 Tarn"


def test_merged_tokens_are_read_as_names(base):
    doc = base("On Monday, Norvik Shipping Corp said it would close.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:6])
    assert shown(parties_in(doc, "close")) == "ARG1 Norvik Shipping Corp"


TABLE = " Oper Shr loss 40 cts vs loss 10 cts. Revs 21.9 mln vs 12.9 mln."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cronar Industries Inc <CRNR> 4th qtr {deficit}." + TABLE, "owner Cronar Industries Inc"),
        ("Tarn marine parts <TMP> 4th qtr {deficit}." + TABLE, "owner Tarn marine parts"),
        ("Norvik Corp in {talks}. Tarn Inc said so.", "owner Norvik Corp"),
        ("Norvik Corp, Tarn Inc in joint {venture}.", "owner Norvik Corp; owner Tarn Inc"),
        ("Erzincan {quake} toll at 11.", ""),
        ("Japan, U.S. {set} to begin trade talks.", "ARG0 Japan; ARG0 U.S."),
        ("Sara Lund <SLU> to {buy} Tarn Inc.", "ARG0 Sara Lund; ARG1 Tarn Inc"),
        ("Bank debt {upgraded} by S/P .", "ARG1 bank debt"),
        ("Mother {apologized}. Police said the mother was sorry.", "ARG0 mother"),
        (
            "Norvik {Unveils} New SeaBook Pro\nNorvik showed the new SeaBook Pro in New York .",
            "ARG0 Norvik; ARG1 SeaBook Pro",
        ),
        (
            "Norvik releases patch for Sea Explorer\nNorvik has {apologized} , it said .",
            "ARG0 Norvik",
        ),
        (
            "Aide dies at 75\nPublished July 28 , 2004\nIvo Lund , an aide , has {died} .",
            "ARG1 Ivo Lund",
        ),
    ],
)
def test_a_headline_is_about_the_name_that_opens_it(read, text, expected):
    assert shown(read(text)) == expected
