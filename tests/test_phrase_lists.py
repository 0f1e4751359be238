import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.phrases.lists.sentences import read_sentences
from spacy_eventcoref.phrases.models.names import name_category

FIRMS = ["Norvik", "Quillon", "Baltic", "Verhulst"]
PRICES = ["$400 million", "€ 12", "300 zorbs", "9 blens"]
HARMS = ["killed", "wounded", "injured", "zorbed"]
WAITS = ["3 days", "two weeks"]
NEWS = [
    *(f"{firm} was sold for {price}, it said." for firm in FIRMS for price in PRICES),
    *(f"The blast at {firm} {harm} workers." for firm in FIRMS for harm in HARMS),
    *(f"{firm} closed after {wait} of strikes." for firm in FIRMS for wait in WAITS),
    *(f"{firm} was sold for 1986, it said." for firm in FIRMS),
]


def index_of(texts, language="xx", **options):
    nlp = spacy.blank(language)
    docs = list(nlp.pipe(texts))
    return nlp.add_pipe("phrase_labeler").index(docs, **options)


def texts(found):
    return [phrase.text for phrase in found]


def test_phrases_in_the_same_contexts_come_first():
    found = index_of(NEWS).similar(["Killed", "wounded"], 4)
    assert texts(found[:2]) == ["injured", "zorbed"]
    assert found[1].score > 2 * found[2].score
    assert found[0].occurrences == 4
    assert all("workers" in context for context in found[0].contexts)
    assert texts(index_of(NEWS).similar("killed", 2, exclude=["injured"])) == ["wounded", "zorbed"]


def test_any_number_stands_for_all_and_a_bare_one_hides_no_amount():
    found = index_of(NEWS, "en").similar(["$7"], 3)
    assert texts(found[:1]) == ["€ 12"]
    assert sorted(texts(found[1:])) == ["300 zorbs", "9 blens"]


def test_in_english_nearer_meanings_win_among_equal_contexts():
    news = [f"{firm} saw a {noun} today." for firm in FIRMS for noun in ("flood", "cake", "storm")]
    assert texts(index_of(news).similar("flood", 2)) == ["cake", "storm"]
    assert texts(index_of(news, "en").similar("flood", 1)) == ["storm"]


def test_order_and_repeated_sentences_change_nothing():
    again = index_of([*reversed(NEWS), *NEWS[:20]])
    assert again.similar("killed") == index_of(NEWS).similar("killed")
    assert again.similar("killed", 10**30)[:20] == again.similar("killed")
    assert pickle.loads(pickle.dumps(again)).similar("killed") == again.similar("killed")


def test_a_phrase_that_holds_a_listed_one_is_left_out():
    found = texts(index_of(NEWS).similar("killed", 1000))
    assert [text for text in found if "killed" in text or "injured" in text] == ["injured"]


def test_the_patterns_match_other_numbers_cases_and_line_breaks():
    index, nlp = index_of(NEWS, "en"), spacy.blank("en")
    ruler = nlp.add_pipe(
        "span_ruler",
        config={"validate": True, "spans_filter": {"@misc": "spacy.first_longest_spans_filter.v1"}},
    )
    ruler.add_patterns(index.patterns("PRICE", ["$7", "$8", *index.similar("$7", 3)]))
    assert len(ruler.patterns) == 4
    doc = nlp("It cost $2.5 billion or ten\n  Zorbs, after 3 days.")
    assert [(span.text, span.label_, span.id_) for span in doc.spans["ruler"]] == [
        ("$2.5 billion", "PRICE", "$7"),
        ("ten\n  Zorbs", "PRICE", "300 zorbs"),
    ]


def test_a_pattern_has_the_tokens_of_the_corpus():
    nlp = spacy.blank("xx")
    lines = [[firm, "left", city, "today"] for firm in FIRMS for city in ("Oslo", "New York")]
    docs = [Doc(nlp.vocab, words) for words in lines]
    index = nlp.add_pipe("phrase_labeler").index(docs)
    (pattern,) = index.patterns("CITY", index.similar("Oslo", 1))
    assert pattern["pattern"] == [{"LOWER": "new york"}]


def test_a_parse_keeps_fragments_out(make_nlp):
    doc = make_nlp([])("The 19-year-old buyer paid $400 million for the firm.")
    (sentence,) = read_sentences(doc)
    found = {run.text for run in sentence.candidates(5)}
    assert {"$400 million", "for the firm", "buyer", "paid"} <= found
    assert not {"400 million", "$400", "for the", "million for", "year", "firm."} & found


def test_mistakes_get_a_message():
    index = index_of(NEWS)
    with pytest.warns(UserWarning, match="lacks 'slain'"):
        assert index.similar(["killed", "slain"]) == index.similar(["killed"])
    for mistake, message in [
        (lambda: index.similar(["slain"]), "none of the phrases 'slain'"),
        (lambda: index.similar("\udcff"), "none of the phrases"),
        (lambda: index.similar([]), "at least one phrase"),
        (lambda: index.similar([" "]), "is no phrase"),
        (lambda: index.similar("killed", 0), "limit is 0"),
        (lambda: index.patterns("", ["killed"]), "Give a name"),
        (lambda: index_of(["One line."]), "No phrase occurs 2 times"),
        (lambda: index_of(["", " "], min_count=1), "No phrase occurs"),
        (lambda: spacy.blank("en").add_pipe("phrase_labeler").index(["a"]), "takes Docs, not str"),
    ]:
        with pytest.raises(EventCorefError, match=message):
            mistake()


def test_the_command_prints_a_list_and_writes_its_patterns(eventcoref, tmp_path):
    news, patterns = tmp_path / "news.txt", tmp_path / "harm.jsonl"
    news.write_text("\n".join(NEWS), "utf-8")
    command = ["phrases", "expand", news, "--pipeline", "blank:xx", "--like", "killed"]
    options = ["--like", "slain", "--limit", "2", "--exclude", "injured", "--label", "HARM"]
    status, out, err = eventcoref(*command, *options, "--patterns", patterns)
    assert status == 0 and "lacks 'slain'" in err
    assert [line.split()[0] for line in out.splitlines()] == ["Phrase", "wounded", "zorbed"]
    written = [json.loads(line) for line in patterns.read_text().splitlines()]
    assert [pattern["id"] for pattern in written] == ["killed", "slain", "wounded", "zorbed"]
    assert written[2] == {"label": "HARM", "id": "wounded", "pattern": [{"LOWER": "wounded"}]}
    for mistake in (["--patterns", news], ["--like", ""]):
        assert eventcoref(*command, *mistake)[0]
    assert news.read_text("utf-8") == "\n".join(NEWS)


def test_each_shipped_category_has_a_written_name_and_others_their_examples():
    categories = spacy.blank("en").add_pipe("phrase_labeler").categories.values()
    names = {category.name for category in categories}
    assert len(names) == 50 and not any(" / " in name for name in names)
    assert name_category(["rose", "fell", "climbed", "eased"]) == "rose / fell / climbed"
    assert name_category([]) == "unused"
