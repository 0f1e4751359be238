"""The paper's WordNet features, and the verb behind a noun.

As in the paper, a word that WordNet lacks is a cluster of its own.
"""

from .context import Feature, MentionContext


def _synonyms(mention: MentionContext) -> str:
    word = mention.word
    return word.entry.first_sense_cluster if word.entry else word.lemma


def _synonyms_in_any_sense(mention: MentionContext) -> str:
    word = mention.word
    return word.entry.all_senses_cluster if word.entry else word.lemma


def _verb_synonyms(mention: MentionContext) -> str:
    """Return the synonym cluster of the verb behind the head, or else of the head.

    A noun goes by the word that names its cluster, so that synonymous nouns stay together.
    """
    entry, lexicon = mention.word.entry, mention.lexicon
    if entry and lexicon and entry.pos == "n":
        noun = lexicon.get(entry.first_sense_cluster, "n") or entry
        if verb := lexicon.get(noun.verb, "v"):
            return verb.first_sense_cluster
    return _synonyms(mention)


def _lexicographer_file(mention: MentionContext) -> str:
    word = mention.word
    return word.entry.lexicographer_file if word.entry else word.lemma


FEATURES: dict[str, Feature] = {
    "WNS": _synonyms,
    "WNS_ALL": _synonyms_in_any_sense,
    "WNL": _lexicographer_file,
    "HV": lambda mention: mention.word.verb,
    "HVS": _verb_synonyms,
}
