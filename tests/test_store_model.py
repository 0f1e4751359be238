"""Any mix of arrivals, replacements, deletions, corrections and refining, against a plain model."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from store_data import Scripted, arrival, open_memory, with_parties

from spacy_eventcoref import BadInputError
from spacy_eventcoref.coref.events import collect_events
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.coref.stories.building import collect_stories
from spacy_eventcoref.store.reannotation import reannotate
from spacy_eventcoref.store.store import open_with_resolver, read_documents

NAMES = st.sampled_from("abcde")
WORDS = st.sets(st.sampled_from("pqrst"), min_size=1, max_size=3).map(sorted)
PICK = st.integers(0, 100)
LEVELS = st.sampled_from(["event", "event", "story", "party"])


def sent(name, words):
    """On arrival equal words are one event. With hindsight, they are shuffled by the document."""
    plain = with_parties(arrival(name, " ".join(words)), f"Firm{ord(name) % 3}")
    mentions = tuple(
        replace(m, features={**m.features, "LATER": str((ord(name) // 2 + ord(m.text)) % 3)})
        for m in plain.record.mentions
    )
    return plain._replace(record=replace(plain.record, mentions=mentions))


class Machine(RuleBasedStateMachine):
    """A member is a document's id with a word of it, or with "" for its story and its party."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "events.db")
        self.memory = open_memory(self.path, story_threshold=0.6)
        self.later = Resolver(model=Scripted("LATER"), story_threshold=0.4, seed=0)
        self.store = open_with_resolver(self.path, self.later)
        self.groups = {"event": {}, "story": {}, "party": {}}
        self.handed_out, self.copy, self.cursor = set(), {}, 0
        # By number: the action, the level, and the members on each side.
        self.corrections = {}

    def teardown(self):
        self.memory.database.close()
        self.store.close()
        self.folder.cleanup()

    def look(self):
        self.documents = list(read_documents(self.path))
        self.groups = {
            "event": {
                (d.id, m.text): link.event_id
                for d, found in self.documents
                for m, link in found.linked_mentions()
            },
            "story": {(d.id, ""): found.story for d, found in self.documents},
            "party": {
                (d.id, ""): found.record.mentions[0].facts.parties[0].id
                for d, found in self.documents
            },
        }
        for _, level, *sides in self.corrections.values():
            for side in sides:
                side.intersection_update(self.groups[level])

    def pick(self, level, number):
        """Return a member, its group's id, and that group's members."""
        groups = self.groups[level]
        member = sorted(groups)[number % len(groups)]
        return member, groups[member], {m for m in groups if groups[m] == groups[member]}

    def attempt(self, call, *arguments):
        """Return a correction, or None if it was refused for a reason and changed nothing."""
        try:
            return call(*arguments)
        except BadInputError as error:
            assert "already" in str(error) or "contradicts correction" in str(error)
            assert list(read_documents(self.path)) == self.documents
            return None

    @initialize(texts=st.lists(WORDS, min_size=3, max_size=5))
    def fill(self, texts):
        for name, words in zip("abcde", texts, strict=False):
            self.send(name, words)

    @rule(name=NAMES, words=WORDS)
    def send(self, name, words):
        answer = self.memory.link(sent(name, words))
        self.handed_out |= {answer.story, *(link.event_id for link in answer.links)}
        self.look()

    @rule(name=NAMES)
    def delete(self, name):
        if (name, "") in self.groups["story"]:
            self.store.delete(name)
            self.look()

    @rule(last=st.sampled_from([None, None, 1, 2]))
    def refine(self, last):
        self.store.refine(last=last)
        if last is None:
            assert self.store.refine() == []
        self.look()

    @rule(annotator=st.sampled_from(["1", "2"]))
    def reannotate(self, annotator):
        def read(documents):
            return [sent(each.id, each.text.split()).record for each in documents]

        database = self.memory.database
        reannotate(database, self.later, read, annotator, limits=Limits(9), warn=print)
        self.look()

    @precondition(lambda self: self.groups["event"])
    @rule(level=LEVELS, one=PICK, other=PICK)
    def merge(self, level, one, other):
        (_, kept, first), (_, ended, second) = self.pick(level, one), self.pick(level, other)
        if done := self.attempt(self.store.merge, kept, ended):
            assert self.store.fate(ended).current == kept
            self.corrections[done.number] = "merge", level, first, second
        self.look()

    @precondition(lambda self: self.groups["event"])
    @rule(level=LEVELS, number=PICK)
    def detach(self, level, number):
        (name, word), group, members = self.pick(level, number)
        call, *arguments = {
            "event": (self.store.detach, self.store.document(name).text.find(word)),
            "story": (self.store.detach_document,),
            "party": (self.store.detach_party, group),
        }[level]
        if done := self.attempt(call, name, *arguments):
            self.release(level, {(name, word)})
            detached = {(name, word)}
            self.corrections[done.number] = "detach", level, members - detached, detached
        self.look()

    def release(self, level, members):
        """A later word on some members ends what was said of them among others."""
        for _, own, *sides in self.corrections.values():
            for side in sides:
                if own == level and (side - members or level == "party"):
                    side -= members

    @precondition(lambda self: self.corrections)
    @rule(number=PICK)
    def undo(self, number):
        number = sorted(self.corrections)[number % len(self.corrections)]
        before = self.groups
        if self.attempt(self.store.undo, number):
            action, level, first, second = self.corrections.pop(number)
            self.look()
            now = self.groups[level]
            if first and second and level != "party":
                assert {now[m] for m in first}.isdisjoint(now[m] for m in second) == (
                    action == "merge"
                )
            if action == "merge" or level == "party":
                self.release(level, {m for m in now if now[m] != before[level][m]})

    @invariant()
    def every_correction_holds(self):
        for action, level, *sides in self.corrections.values():
            first, second = ({self.groups[level][m] for m in side} for side in sides)
            if first and second:
                assert len(first | second) == 1 if action == "merge" else not first & second

    @invariant()
    def every_id_resolves(self):
        current = {name for groups in self.groups.values() for name in groups.values()}
        self.handed_out |= current
        assert {self.store.fate(name).current for name in self.handed_out} - {None} == current

    @invariant()
    def the_changes_keep_a_copy_current(self):
        for change in self.store.changes(self.cursor, of="all"):
            self.cursor = change.cursor
            if change.party:
                continue
            if change.kind in ("merged", "removed"):
                del self.copy[change.event or change.story]
            elif change.event:
                self.copy[change.event] = self.store.event(change.event)
            else:
                self.copy[change.story] = self.store.story(change.story)
        documents = list(read_documents(self.path))
        events = collect_events(
            (d.id, *pair) for d, found in documents for pair in found.linked_mentions()
        )
        stories = collect_stories(documents)
        assert self.copy == {e.id: e for e in events} | {s.story: s for s in stories}


TestMachine = Machine.TestCase
TestMachine.settings = settings(
    max_examples=int(os.environ.get("EVENTCOREF_EXAMPLES", 30)),
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
