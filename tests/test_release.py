"""What users wrote, saved and pickled with the release f0ae03f must work with every later one."""

import json
import pickle
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

import pytest
import spacy
from conftest import COMPONENTS, ROOT, mention, run

import spacy_eventcoref

STORED = ROOT / "tests" / "stored"
PICKLES = STORED / "pickles-f0ae03f"


def assert_holds(found, recorded):
    """Assert that a value has what was recorded of it, and that fields added since are readable."""
    if is_dataclass(found):
        for field in fields(found):
            getattr(found, field.name)
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(found[key] if isinstance(found, Mapping) else getattr(found, key), value)
    elif isinstance(recorded, list):
        for pair in zip(found, recorded, strict=True):
            assert_holds(*pair)
    else:
        assert found == recorded


def unpickle(name):
    """Return the pickled objects, and what the release read from them."""
    recorded = json.loads((PICKLES / f"{name}.json").read_text())
    return pickle.loads((PICKLES / f"{name}.pickle").read_bytes()), recorded


@pytest.mark.slow
@pytest.mark.parametrize("program", ["library.py", "commands.py"])
def test_a_program_written_against_the_release_runs(program, tmp_path):
    run(sys.executable, STORED / "program-f0ae03f" / program, cwd=tmp_path)


def test_a_whole_saved_pipelines_config_builds_and_runs(base):
    """The base model's weights come from the installed one, and ours are the shipped ones."""
    config = spacy.util.load_config(STORED / "whole-pipeline-f0ae03f.cfg")
    nlp = spacy.util.load_model_from_config(config, vocab=base.vocab, exclude=["ner"])
    assert nlp.pipe_names == [*base.pipe_names, *COMPONENTS, "phrase_labeler"]
    for name, component in base.pipeline:
        nlp.get_pipe(name).from_bytes(component.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    first, second = nlp.pipe(["Norvale bought Quillon.", "Norvale has bought Quillon."])
    assert mention(first, "bought")._.event_args["ARG1"].text == "Quillon"
    assert mention(first, "bought")._.event_id == mention(second, "bought")._.event_id is not None
    assert [span.text for span in first.spans["phrases"]] == ["Norvale", "bought", "Quillon"]


def test_pickled_values_are_whole():
    values, recorded = unpickle("values")
    assert_holds(values, recorded)
    for name, value in values.items():
        assert type(value) is getattr(spacy_eventcoref, name)
        assert str(value) and repr(value)
    assert values["Event"].documents == ("a", "b")
    assert values["Mention"] in set(values["Event"].mentions)
    assert spacy_eventcoref.to_dataframe([values["Event"]])["place"].tolist() == ["Toronto"]


def test_pickled_docs_are_whole_and_can_be_resolved(nlp):
    docs, recorded = unpickle("docs")
    assert_holds(docs, recorded)
    for doc in docs:
        for name in doc._._extensions:
            doc._.get(name)
        for span in doc.spans["events"]:
            for name in span._._extensions:
                span._.get(name)
    deal, *_ = nlp.get_pipe("event_coref").resolve(docs)
    assert (deal.name, deal.documents) == ("bought", ("a", "b"))
