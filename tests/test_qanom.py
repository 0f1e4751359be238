import pytest
import tiny_corpora
from spacy.tokens import Doc
from spacy.vocab import Vocab

from evaluate_nouns import score
from qanom_roles import Argument, role_of
from qanom_source import EventNoun, Question, read_qanom
from spacy_eventcoref import EventCorefError
from spacy_eventcoref.evaluation.metrics import Score


def ask(slots, *answers):
    """The slots are wh, subject, object, preposition, second object and voice. "_" is empty."""
    *words, voice = (word.strip("_") for word in slots.split())
    return Question(*words, voice == "passive", list(answers))


def test_only_the_nouns_that_are_events_are_read(tmp_path):
    tiny_corpora.write_qanom(tmp_path / "qanom.zip", splits=["dev"])
    sentence = read_qanom(tmp_path / "qanom.zip", "dev")[0]
    questions = [ask("who _ something _ _ active", (0, 1)), ask("what _ _ _ _ passive", (4, 5))]
    assert sentence.words[2] == "takeover"
    assert sentence.nouns == [EventNoun(2, "take", questions)]
    with pytest.raises(EventCorefError, match=r"found no annot\.train\.csv"):
        read_qanom(tmp_path / "qanom.zip", "train")
    (tmp_path / "annot.test.csv").write_text("sentence\nNo questions")
    with pytest.raises(EventCorefError, match=r"cannot read annot\.test\.csv"):
        read_qanom(tmp_path, "test")


@pytest.mark.parametrize(
    ("verb", "slots", "role"),
    [
        ("attack", "who _ something _ _ active", "ARG0"),
        ("attack", "what someone _ _ _ active", "ARG1"),
        ("attack", "who _ _ _ _ passive", "ARG1"),
        ("attack", "who _ _ by someone passive", "ARG1"),
        ("attack", "who something _ by _ passive", "ARG0"),
        ("attack", "what something _ with _ passive", None),
        ("protest", "who _ _ _ _ active", "ARG0"),
        ("die", "who _ _ _ _ active", "ARG1"),
        ("increase", "what _ _ _ _ active", "ARG1"),
        ("increase", "what _ something _ _ active", "ARG0"),
        ("move", "who _ _ _ _ active", None),
        ("bid", "what someone _ for _ active", "ARG1"),
        ("invest", "what someone _ in _ active", None),
        ("pay", "who _ _ _ _ passive", None),
        ("give", "who _ something _ _ passive", None),
        ("cost", "what _ something _ _ active", None),
        ("sell", "when something _ _ _ passive", "modifier"),
        ("sell", "where something _ _ _ passive", "modifier"),
    ],
)
def test_a_question_has_a_role_only_where_that_is_plain(verb, slots, role):
    assert role_of(ask(slots), verb) == role


def test_a_word_that_answers_a_question_of_unknown_role_does_not_count():
    doc = Doc(Vocab(), ["Norvik", "sale", "ships", "Oslo", "today"])
    roles = {"ARG0": 0, "ARG1": 2, None: 3, "modifier": 4}
    gold = [Argument(role, [doc[i : i + 1]]) for role, i in roles.items()]
    found = [("ARG0", doc[0].idx), ("ARG1", doc[3].idx), ("ARG1", doc[4].idx), ("to", doc[2].idx)]
    assert score([gold], [found]) == Score(0.5, 0.5)
