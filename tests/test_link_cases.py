"""Small cases that any reader gets right, about seeded names. New weights must keep them."""

import json
import re
from random import Random

import pytest

from spacy_eventcoref import make_doc

FIRMS = ["Ardwell", "Brontec", "Calmera", "Dunmark", "Elstrom", "Farrowgate", "Grenvik", "Halcor"]
PEOPLE = ["Anna Velt", "Boris Kehl", "Carla Ostrey", "David Marnow", "Eva Tolland", "Felix Aune"]
TOWNS = ["Lisbon", "Osaka", "Nairobi", "Lima", "Denver", "Hamburg", "Manila", "Glasgow"]
DAYS = ("2024-05-01", "2024-05-02")
YEARS_APART = ("2021-02-03", "2023-09-13")

ONE_EVENT = {
    "buy and sell": (
        "{A} Corp [bought] {C} Inc from {B} Ltd.",
        "{B} Ltd [sold] {C} Inc to {A} Corp.",
    ),
    "noun and verb": (
        "{A} Corp [acquired] {B} Inc for ${n} million on Wednesday.",
        "{A}'s [takeover] of {B} surprised investors.",
    ),
    "plan and deed": (
        "{A} Corp said it plans to [buy] {B} Inc for ${n} million.",
        "{A} Corp said it has [bought] {B} Inc for ${n} million.",
    ),
    "told again": (
        "<{A} Inc> said it [acquired] {B} Services Ltd, a large caterer, for undisclosed terms.",
        "<{A} Inc> said it [acquired] all issued shares of {B} Services Ltd, of {T}.",
    ),
    "other words": (
        "{P} [resigned] as chairman of {A} Corp on Wednesday.",
        "{P} [quit] as chairman of {A} Corp on Wednesday.",
    ),
    "revised toll": (
        "An [explosion] at a market in {T} on Wednesday killed {n} people.",
        "The death toll from Wednesday's market [blast] in {T} rose to {m}.",
    ),
    "pronoun": (
        "{P} has run {A} Corp for years. She was [arrested] in {T} on Wednesday.",
        "Police in {T} [arrested] {P} on Wednesday.",
    ),
}
TWO_EVENTS = {
    "other firm": (
        "{A} Corp [raised] its dividend to {n} cents.",
        "{B} Corp [raised] its dividend to {m} cents.",
    ),
    "other goods": ("{A} Corp [bought] {B} Inc.", "{A} Corp [bought] {C} Inc."),
    "other person": ("Police [arrested] {P} for fraud.", "Police [arrested] {Q} for fraud."),
    "other town": (
        "A man was [shot] in {T} on Wednesday.",
        "A man was [shot] in {U} on Wednesday.",
    ),
    "swapped roles": (
        "{A} Corp [sued] {B} Inc over patents.",
        "{B} Inc [sued] {A} Corp over patents.",
    ),
    "opposites": ("{A} Corp [hired] {P}.", "{A} Corp [fired] {P}."),
    "other direction": ("Shares of {A} Corp [rose].", "Shares of {A} Corp [fell]."),
    "effect": (
        "An [earthquake] hit {T} on Wednesday.",
        "A [landslide] hit {T} on Wednesday after the earthquake.",
    ),
}


def fill(texts, seed):
    random = Random(seed)
    drawn = [*random.sample(FIRMS, 3), *random.sample(PEOPLE, 2), *random.sample(TOWNS, 2)]
    names = dict(zip("ABCPQTU", drawn, strict=True))
    figures = {"n": random.randint(11, 40), "m": random.randint(41, 90)}
    return [text.format(**names, **figures) for text in texts]


def events_of(nlp, marked, dates):
    """Return the event of each text's marked word."""
    texts = [re.sub(r"[][]", "", text) for text in marked]
    docs = [nlp(make_doc(nlp, text, date=date)) for text, date in zip(texts, dates, strict=True)]
    nlp.get_pipe("event_coref").resolve(docs)
    return [
        next(s._.event_id for s in doc.spans["events"] if s._.given_offsets[0] == text.index("["))
        for doc, text in zip(docs, marked, strict=True)
    ]


@pytest.mark.parametrize("kind", [*ONE_EVENT, *TWO_EVENTS])
def test_a_case_holds_whatever_its_names(make_nlp, kind):
    for seed in range(3):
        texts = fill((ONE_EVENT | TWO_EVENTS)[kind], f"{kind} {seed}")
        assert len(set(events_of(make_nlp(), texts, DAYS))) == 1 + (kind in TWO_EVENTS), texts


def test_the_same_words_years_later_are_another_event(make_nlp):
    texts = ["Veldoria [fired] a missile over the Karsk Sea on Monday."] * 2
    assert len(set(events_of(make_nlp(), texts, YEARS_APART))) == 2


TAKEOVERS = [
    "Norvik Shipping Corp said it agreed to buy Baltic Ferries Inc. The takeover needs approval.",
    "The takeover needs approval, analysts said.",
    "Quellon Motors Corp said it agreed to buy Ardent Software Inc. The takeover needs approval.",
]


def write_lines(path, texts):
    path.write_text("\n".join(json.dumps({"id": str(i), "text": t}) for i, t in enumerate(texts)))
    return path


def ids_of(out, word):
    lines = map(json.loads, out.splitlines())
    return [m["event"] for line in lines for m in line["mentions"] if m["text"] == word]


@pytest.mark.parametrize("way", ["resolve", "stream", "refine"])
def test_a_vague_mention_does_not_bridge_two_takeovers(eventcoref, tmp_path, way):
    feed, store = write_lines(tmp_path / "feed.jsonl", TAKEOVERS), tmp_path / "events.db"
    low = ("--model", "links", "--set", "threshold=0.05")
    if way == "resolve":
        out = eventcoref("resolve", feed, *low, "-q")[1]
    else:
        out = eventcoref("stream", feed, "--store", store, *low)[1]
    if way == "refine":
        assert eventcoref("refine", "--store", store)[0] == 0
        out = eventcoref("export", "--store", store)[1]
    norvik, quellon = ids_of(out, "buy")
    assert norvik != quellon
    assert ids_of(out, "takeover")[::2] == [norvik, quellon]


def test_twenty_dividend_notices_are_twenty_events(eventcoref, tmp_path):
    firms = [*FIRMS, *(f"{name}{end}" for name in FIRMS[:6] for end in ("ex", "ia"))]
    texts = [f"{firm} raised its dividend to {11 + 3 * n} cents." for n, firm in enumerate(firms)]
    out = eventcoref("resolve", write_lines(tmp_path / "feed.jsonl", texts), "-q")[1]
    assert len(set(ids_of(out, "raised"))) == 20


@pytest.mark.slow
def test_the_rows_of_a_long_table_stay_apart(eventcoref, tmp_path):
    rows = (f"Sales rose {n}.5 pct   {7 * n},000 vs {3 * n},100" for n in range(1200))
    out = eventcoref("resolve", write_lines(tmp_path / "table.jsonl", ["\n".join(rows)]), "-q")[1]
    events = ids_of(out, "rose")
    assert len(set(events)) > 0.95 * len(events) > 1000


def test_explain_names_the_conflict(eventcoref, tmp_path):
    texts = ["Boeing raised its dividend to 11 cents.", "Nestle raised its dividend to 14 cents."]
    feed = write_lines(tmp_path / "feed.jsonl", texts)
    out = eventcoref("explain", feed, "-a", "0:raised", "-b", "1:raised", "-q")[1]
    assert re.search(r"They conflict: the \w+ is Boeing in one, and Nestle in the other\.", out)
