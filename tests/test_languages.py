import json
import re

import pytest
import spacy

from spacy_eventcoref import EventCorefError

TEXTS = [
    "Norvale kauft Quillon in Toronto. Die Aktie steigt.",
    "Der Chiphersteller Norvale kauft Quillon in Toronto.",
    "Ein Beben erschüttert Hokkaido.",
]
TRIGGERS = "kauft|steigt|erschüttert"
FEW_SWEEPS = {"sampler": {"burn_in": 10, "samples": 10, "thinning": 1}}
PAPER_MODELS = {
    "HDP1f": {},
    "HDPFlat": {"features": ["LF"]},
    "HDPStruct": {"features": ["LF"], "dependencies": "HL -> RHL"},
    "IFHMM": {"features": ["LF", "CF"]},
}


def german(model):
    nlp = spacy.blank("de")
    nlp.add_pipe("event_features", config={"features": ["LF", "CF"]})
    nlp.add_pipe("event_coref", config={"model": model})
    return nlp


def with_mentions(nlp, text):
    doc = nlp.make_doc(text)
    doc.spans["events"] = [doc.char_span(*match.span()) for match in re.finditer(TRIGGERS, text)]
    return nlp(doc)


@pytest.fixture
def given(tmp_path):
    def write(texts=TEXTS, triggers=TRIGGERS):
        documents = [
            {
                "text": text,
                "mentions": [
                    {"start": m.start(), "end": m.end(), "event": m[0]}
                    for m in re.finditer(triggers, text)
                ],
            }
            for text in texts
        ]
        (tmp_path / "in.json").write_text(json.dumps(documents))
        return tmp_path / "in.json"

    return write


@pytest.mark.parametrize("name", PAPER_MODELS)
def test_the_papers_models_link_the_users_german_mentions(name):
    nlp = german({"@misc": f"spacy_eventcoref.{name}.v1", **PAPER_MODELS[name], **FEW_SWEEPS})
    events = nlp.get_pipe("event_coref").resolve(with_mentions(nlp, text) for text in TEXTS)
    found = sorted([mention.text for mention in event.mentions] for event in events)
    assert found == [["erschüttert"], ["kauft", "kauft"], ["steigt"]]


def test_english_resources_are_refused_in_german():
    for features in ("WNS", "FR", "ARG0"):
        with pytest.raises(EventCorefError, match=f"{features} come from the English .* is 'de'"):
            spacy.blank("de").add_pipe("event_features", config={"features": features})
    with pytest.raises(EventCorefError, match="reads HV, HVS, WNS"):
        with_mentions(german("links"), TEXTS[0])
    nlp = spacy.blank("de")
    nlp.add_pipe("event_detector")
    with pytest.raises(EventCorefError, match="reads English, not 'de'"):
        nlp(TEXTS[0])


@pytest.mark.parametrize(
    "options",
    [
        "--pipeline blank:de",
        "--pipeline blank:en",
        "--pipeline blank:xx --model hdp-flat --set features=LF,CF",
    ],
)
def test_the_command_links_given_mentions_on_a_blank_pipeline(given, eventcoref, options):
    status, out, err = eventcoref("resolve", given(), "-q", "--date-column", "", *options.split())
    assert (status, err) == (0, "")
    events = [m["event"] for line in out.splitlines() for m in json.loads(line)["mentions"]]
    assert [events.index(event) for event in events] == [0, 1, 0, 3]


def test_a_language_without_spaces_is_resolved_and_written(given, eventcoref):
    path = given(["诺维收购奎龙\n股价上涨。", "诺维昨天收购奎龙。"], "收购")
    _, out, _ = eventcoref("resolve", path, "--pipeline", "blank:zh", "--format", "conll")
    assert re.findall(r"(\S)\t(\(0|0\))", out) == [("收", "(0"), ("购", "0)")] * 2


def test_a_saved_german_pipeline_keeps_its_model(given, eventcoref, tmp_path):
    german("lemma").to_disk(tmp_path / "de")
    _, out, _ = eventcoref("evaluate", given(), "--pipeline", tmp_path / "de")
    assert "lemma, seed 0" in out
    assert re.search(r"CoNLL +100.0", out)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("resolve --model links", "needs an English pipeline .* --model hdp-1f"),
        ("resolve --model hdp-flat", "HVS from English .* --set features=LF,CF"),
        ("evaluate --mentions predicted", 'give every document its "mentions"'),
    ],
)
def test_the_command_says_what_needs_english(given, eventcoref, command, message):
    status, out, err = eventcoref(*command.split(), given(), "--pipeline", "blank:de")
    assert (status, out) == (1, "")
    assert re.search(message, err)


def test_a_mention_after_a_tokenisers_special_case_needs_no_parse():
    nlp = spacy.blank("en")
    nlp.add_pipe("event_features", config={"features": ["LF", "CF"]})
    nlp.add_pipe("event_coref", config={"model": "lemma"})
    doc = nlp.make_doc("Quake (a.k.a.:) hit (Calif.) and spread")
    doc.spans["events"] = [doc[i : i + 1] for i in range(len(doc))]
    assert all(span._.event_id for span in nlp(doc).spans["events"])
