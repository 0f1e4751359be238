"""Whether a clause is still true when it is taken out of its sentence."""

from . import cues
from .source import Source


def is_asserted(source: Source, i: int) -> bool:
    """Tell "said that it sank" from "hopes that it sank" and "did not say why it sank"."""
    doc = source.doc
    for above in doc.ancestors(i):
        dep = doc[i].dep
        is_clause = source.has(i, *cues.SUBJECTS)
        if dep in ("relcl", "appos", "parataxis", *cues.SUBJECTS):
            return True
        if dep == "advcl" and is_clause:
            is_ahead = doc.has_child(i, ("once", "until")) and (
                doc[i].tag != "VBD" or source.has(above, "aux")
            )
            return not (is_ahead or doc.has_child(i, cues.SUPPOSING))
        if dep in ("ccomp", "acl", "pcomp") and is_clause and _completes(source, i, above):
            is_told = doc[above].lemma in cues.ASSERTING and not source.has(above, "neg")
            if not is_told or source.statuses.get(above, "happened") != "happened":
                return False
        i = above
    return True


def _completes(source: Source, clause: int, governor: int) -> bool:
    """Tell a complement from a quotation, and from a sentence that the parser ran into another."""
    doc = source.doc
    start = source.first(clause)
    is_run_on = doc[governor].is_noun and doc[start].text.istitle() and doc[start - 1].text != ":"
    return clause > governor and not is_run_on


def condition_of(source: Source, verb: int) -> int | None:
    """Return the "if" that a verb with a modal may hang on, wherever the parser put it."""
    doc = source.doc
    if not any(doc[i].tag == "MD" for j in (verb, *doc.ancestors(verb)) for i in doc.children[j]):
        return None
    for i in doc.sentence(verb):
        if doc[i].lower not in ("if", "unless"):
            continue
        if doc[i - 1].lemma not in cues.BEFORE_IF and doc[i - 1].lower != "say":
            is_within = i < verb and doc.heads[i] in (verb, *doc.ancestors(verb))
            if not is_within or any(doc[j].text == "," for j in range(i, verb)):
                return i
    return None
