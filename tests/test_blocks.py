import random
from dataclasses import replace

import pytest
from store_data import Scripted, arrival, ids_of, partition

from spacy_eventcoref.coref.blocks import Block, plan_blocks
from spacy_eventcoref.coref.errands import Outcome
from spacy_eventcoref.coref.joining import Joints
from spacy_eventcoref.coref.resolver import Resolver, sketch_of
from spacy_eventcoref.coref.sketches import size_of
from spacy_eventcoref.records import Link

WHOLE = Resolver(model=Scripted("HL"), story_threshold=0.2, seed=0)


def stories(count, length):
    """The documents of a story share four words, and each has one of its own."""
    return [
        arrival("", f"a{story} b{story} c{story} d{story} own{story}x{number}").record
        for story in range(count)
        for number in range(length)
    ]


def events(resolved):
    return partition(event for document in resolved for event in ids_of(document))


def test_blocks_are_bounded_and_keep_stories_whole():
    records = stories(30, 4)
    blocks = plan_blocks(list(map(sketch_of, records)), 100)
    assert sorted(i for block in blocks for i in block.own) == list(range(120))
    assert all(sum(size_of(records[i]) for i in block.own) <= 100 for block in blocks)
    assert len(blocks) == 10
    assert len({(i // 4, n) for n, block in enumerate(blocks) for i in block.own}) == 30
    assert not any(block.guests for block in blocks)


def test_a_story_larger_than_a_block_is_joined_again():
    records = [*stories(1, 60), arrival("", "other news").record]
    assert len(plan_blocks(list(map(sketch_of, records)), 100)) > 4
    whole, _ = WHOLE.resolve(records)
    joined, _ = replace(WHOLE, block_size=100).resolve(records)
    assert events(joined) == events(whole)
    assert partition(d.story for d in joined) == [0] * 60 + [60]
    names = {(link.event_id, link.event_name) for d in joined for link in d.links}
    assert len(names) == len(dict(names))


def test_the_order_of_documents_does_not_matter():
    records = stories(3, 20)
    shuffled = random.Random(0).sample(records, len(records))
    in_order, mixed = (replace(WHOLE, block_size=60).resolve(r)[0] for r in (records, shuffled))
    assert {d.record.digest: d for d in in_order} == {d.record.digest: d for d in mixed}


@pytest.mark.parametrize("text", ["", "quake"])
def test_copies_of_a_text_stay_together_beyond_the_size_of_a_block(text):
    records = [arrival("", text).record] * 50 + stories(1, 1)
    assert [len(block.own) for block in plan_blocks(list(map(sketch_of, records)), 20)] == [50, 1]


def test_documents_without_words_fill_blocks_too():
    records = [arrival("", "." * n).record for n in range(30)]
    assert [len(block.own) for block in plan_blocks(list(map(sketch_of, records)), 20)] == [10] * 3


def join(at_home, as_guest, of_host):
    """Document 0 has a block of its own, and visits that of document 1. A letter is an event."""
    outcomes = [[at_home], [of_host, as_guest]]

    def outcome(block, place):
        return Outcome("s", tuple(Link(e, e, e, 1.0) for e in outcomes[block][place]))

    records = [arrival("", " ".join(events)).record for events in (at_home, of_host)]
    joints = Joints([Block([0], []), Block([1], [0])], outcome, records.__getitem__)
    return ["".join(link.event_name for link in links) for _, links, _ in joints]


def test_an_event_joins_where_most_of_its_mentions_went_and_is_named_by_the_larger_part():
    assert join("aaa", "xxy", "xy") == ["aaa", "ay"]
    assert join("a", "x", "xxy") == ["x", "xxy"]
    assert join("aa", "xy", "xy") == ["aa", "xy"]


def test_events_that_a_block_keeps_apart_are_not_joined():
    assert join("aab", "xxx", "x") == ["aab", "a"]
