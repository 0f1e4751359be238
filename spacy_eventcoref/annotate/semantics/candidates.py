"""The words that could head an argument of a predicate, and the keys that describe each pair."""

from typing import NamedTuple

import numpy as np

from ..learning.keys import NO_TOKEN, Keys, Positions, at, columns, join
from .network import Decisions
from .tree import Tree, is_among

N_SLOTS = 5
_LEVELS = 4
# In tokens. A list of a thousand verbs would otherwise give a million pairs.
_REACH = 100
_NEVER = ("det", "cc", "mark", "case", "neg", "auxpass", "prt", "predet", "preconj", "intj")
# The phrases that a parser may have attached one word too low, and the shared objects of verbs.
_LOW = ("prep", "npadvmod", "advmod", "advcl", "acl", "relcl", "dobj", "ccomp", "nsubj", "appos")
# "Persuaded AMD to buy" is about AMD's buying, whereas "used AMD to buy" is not.
_OBJECT_CONTROL = """
    advise allow ask assign authorize beg call cause challenge command compel convince direct enable
    encourage entitle expect forbid force get help hire inspire instruct invite lead motivate need
    oblige order permit persuade press pressure prompt push remind request require teach tell tempt
    urge want warn
""".split()  # noqa: SIM905
_DISTANCES = np.array([-16, -8, -4, -2, -1, 0, 2, 3, 5, 9, 17])


class Candidates(NamedTuple):
    """A row for each pair. The path goes up from the predicate to `top`, and down to the word."""

    # The predicate's place in the list of predicates.
    owner: Positions
    word: Positions
    top: Positions
    path: Keys
    # How many subjects the path passes on its way up. They shield a control verb's subject.
    subjects: Keys


def find_candidates(tree: Tree, predicates: Positions) -> Candidates:
    """The predicate's children and some of theirs, its ancestors, and their other children."""
    owner, top = np.arange(len(predicates)), predicates
    below = np.full(len(top), NO_TOKEN)
    path = subjects = np.zeros(len(top), np.uint64)
    found = []
    for level in range(_LEVELS + 1):
        rows, words = tree.children(top)
        kept = (words != below[rows]) & ~tree.has_dep(words, *_NEVER)
        rows, words = rows[kept], words[kept]
        down = join(path[rows], np.ones(1, np.uint64), tree.dep[words])
        found.append(Candidates(owner[rows], words, top[rows], down, subjects[rows]))
        if level == 0:
            parents, lower = tree.children(tree.content[words])
            kept = tree.has_dep(lower, *_LOW)
            parents, lower = parents[kept], lower[kept]
            rows, down = rows[parents], join(down[parents], tree.dep[lower])
            found.append(Candidates(owner[rows], lower, words[parents], down, subjects[rows]))
        else:
            # A noun's own verb is no argument of it, however often a wrong parse says so.
            kept = ~tree.has_dep(below, "nsubj", "nsubjpass", "dobj", "attr")
            found.append(Candidates(owner[kept], top[kept], top[kept], path[kept], subjects[kept]))
        goes_on = tree.head[top] != NO_TOKEN
        owner, below = owner[goes_on], top[goes_on]
        path = join(path[goes_on], tree.dep[below])
        subjects = subjects[goes_on] + (tree.subject[below] != NO_TOKEN)
        top = tree.head[below]
    joined = Candidates(*map(np.concatenate, zip(*found, strict=True)))
    near = np.flatnonzero(np.abs(joined.word - predicates[joined.owner]) <= _REACH)
    order = near[np.argsort(joined.owner[near], kind="stable")]
    return Candidates._make(column[order] for column in joined)


def _understood_subjects(tree: Tree, predicates: Positions) -> Positions:
    """The subject by rule, through control, coordination and relative clauses."""
    found = np.full(len(predicates), NO_TOKEN)
    objects = tree.first_child("dobj", "dative")
    rows, token = np.arange(len(predicates)), predicates
    for _ in range(_LEVELS):
        head, subject = tree.head[token], tree.subject[token]
        lacks = subject == NO_TOKEN
        is_relative = lacks | is_among(at(tree.tag, subject), "WDT", "WP")
        subject = np.where(tree.has_dep(token, "relcl", "acl") & is_relative, head, subject)
        is_controlled = tree.has_dep(token, "xcomp", "advcl", "ccomp") & lacks
        is_controlled &= is_among(at(tree.lemma, head), *_OBJECT_CONTROL)
        subject = np.where(is_controlled, objects[head], subject)
        found[rows] = subject
        goes_on = (subject == NO_TOKEN) & (head != NO_TOKEN)
        rows, token = rows[goes_on], head[goes_on]
    return found


def describe_candidates(tree: Tree, predicates: Positions, candidates: Candidates) -> Decisions:
    owner, word, top, path, subjects = candidates
    predicate, content = predicates[owner], tree.content[word]
    top = np.where(top == predicate, tree.head[predicate], top)
    offset = tree.rank[word] - tree.rank[predicate]
    side = (offset > 0).astype(np.uint64)
    distance = np.searchsorted(_DISTANCES, offset, side="right").astype(np.uint64)
    tag, verb, valence = tree.tag[predicate], tree.verb[predicate], tree.valence[predicate]
    dep, function_word, marker = tree.dep[word], tree.function_word[word], tree.marker[word]
    relation = join(dep, side, np.where(content == word, np.uint64(0), tree.lower[word]))
    form = join(tag, tree.marker[predicate])
    phrase = join(verb, at(tree.lower, tree.particle[predicate]))
    # "The company that bought": which role the noun has depends on that of the pronoun.
    subject = at(tree.tag, tree.subject[predicate])
    before, after = (tree.beside(predicate, step) for step in (-1, 1))
    understood = _understood_subjects(tree, predicates)[owner]
    is_subject = (understood == word).astype(np.uint64)
    # Whether the word has a rival for the place of the subject, and what that rival is.
    rival = np.where(is_subject, np.uint64(1), at(tree.dep, understood))
    has_object = (tree.object[predicate] != NO_TOKEN).astype(np.uint64)
    is_passive = (tree.first_child("auxpass", "agent")[predicate] != NO_TOKEN).astype(np.uint64)
    # One key for a subject wherever it stands, so that what a verb does with it is learned once.
    function = np.where(is_subject, join(has_object, is_passive), join(relation, path))
    kind = tree.kind[content]
    return Decisions(
        slots=np.column_stack([predicate, word, content, top, tree.object[predicate]]),
        relations=columns(
            path,
            distance,
            function,
            join(is_subject, tree.pos[predicate]),
            join(path, rival),
            join(relation, kind),
            relation,
            join(subjects, dep, side),
            join(dep, side, valence),
            join(dep, side, tag),
            join(side, subject, tree.dep[predicate]),
            join(side, at(tree.function_word, before), at(tree.pos, before)),
            join(side, at(tree.function_word, after), at(tree.pos, after)),
            *(join(side, at(tree.tag, tree.beside(word, step))) for step in (-1, 1)),
            *(at(tree.function_word, tree.beside(word, step)) for step in (-1, 1)),
        ),
        conjunctions=columns(
            join(path, side, tag),
            join(path, rival),
            join(path, is_subject, at(tree.valence, top)),
            join(verb, function),
            join(relation, kind),
            join(path, subjects, valence),
            join(path, at(tree.verb, top)),
            join(relation, form),
            join(relation, tree.lemma[content]),
            join(relation, tree.file[predicate], kind),
            join(phrase, relation),
            join(tree.synonyms[predicate], relation),
            join(verb, path, side),
            join(verb, dep, valence),
            join(verb, dep, marker),
            join(verb, relation, kind),
            join(verb, tree.lemma[content]),
            join(tree.lemma[predicate], tree.pos[predicate], function_word, dep),
        ),
    )
