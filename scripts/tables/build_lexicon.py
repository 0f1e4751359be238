"""Compile WordNet into the lexicon that `event_features` reads."""

from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import typer
from scipy.cluster.hierarchy import DisjointSet

from spacy_eventcoref.annotate.words.lexicon import FORMAT
from spacy_eventcoref.io.tables import write_table
from wordnet_source import Senses, irregular_forms, read_senses, sense_count

# Nouns in these lexicographer files name something that happens or holds, not who or what does it.
EVENT_FILES = {
    "noun.act",
    "noun.event",
    "noun.process",
    "noun.phenomenon",
    "noun.communication",
    "noun.cognition",
    "noun.state",
    "noun.feeling",
    "noun.possession",
}
# Common event nouns that WordNet does not derive from their verbs.
UNLISTED_VERBS = {"sale": "sell", "theft": "steal", "takeover": "take_over", "layoff": "lay_off"}


def synonym_clusters(senses: Senses, per_word: int | None) -> dict[str, str]:
    """Close synonymy transitively over each word's first senses, or over all of them."""
    clusters = DisjointSet(senses)
    for word, synsets in senses.items():
        for synset in synsets[:per_word]:
            for synonym in map(str.lower, synset.lemma_names()):
                # Joining a synonym for which this is a rare sense would chain unrelated meanings.
                if synset in senses.get(synonym, [])[:per_word]:
                    clusters.merge(word, synonym)
    names = {}
    for members in clusters.subsets():
        name = max(sorted(members), key=lambda word: sense_count(word, senses[word][0]))
        names.update(dict.fromkeys(members, name))
    return names


def verb_behind(noun: str, synsets: list[Any]) -> str:
    """Return the verb that the noun's event senses derive from, favouring the common senses."""
    votes: dict[str, float] = defaultdict(float)
    for rank, synset in enumerate(synsets, start=1):
        if synset.lexname() not in EVENT_FILES:
            continue
        for lemma in synset.lemmas():
            if lemma.name().lower() == noun:
                for form in lemma.derivationally_related_forms():
                    if form.synset().pos() == "v":
                        votes[form.name().lower()] += (1 + lemma.count()) / rank
    # Ties go to the verb that looks most like the noun.
    ranked = sorted(
        votes, key=lambda verb: (-votes[verb], -SequenceMatcher(a=verb, b=noun).ratio(), verb)
    )
    return ranked[0] if ranked else UNLISTED_VERBS.get(noun, "")


def main(nltk_data: Path, output: Path) -> None:
    senses_by_pos = read_senses(nltk_data)
    entries: dict[str, dict[str, str]] = {}
    for pos, senses in senses_by_pos.items():
        first_sense, all_senses = synonym_clusters(senses, 1), synonym_clusters(senses, None)
        entries[pos] = {
            word: "\t".join(
                (
                    "" if first_sense[word] == word else first_sense[word],
                    "" if all_senses[word] == word else all_senses[word],
                    synsets[0].lexname(),
                    verb_behind(word, synsets) if pos == "n" else "",
                )
            )
            for word, synsets in senses.items()
            # Of the many phrases, the detector needs those such as "take over" and "heart attack".
            if "_" not in word or pos == "v" or synsets[0].lexname() in EVENT_FILES
        }
        largest = max(Counter(first_sense.values()).values(), default=0)
        typer.echo(f"{pos}: {len(entries[pos])} words, largest synonym cluster {largest}", err=True)
    irregular = {pos: irregular_forms(pos, words) for pos, words in entries.items()}
    write_table(output, FORMAT, {"entries": entries, "irregular": irregular})


if __name__ == "__main__":
    typer.run(main)
