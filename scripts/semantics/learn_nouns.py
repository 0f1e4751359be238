"""Learn from QANom which role a noun gives to the object of each of its prepositions."""

from collections import Counter, defaultdict
from pathlib import Path

import typer

from fitting import read_docs
from qanom_roles import CORE, asked_nouns
from spacy_eventcoref.annotate.parties.complements import FORMAT, PREPOSITIONS
from spacy_eventcoref.annotate.parties.tree import read_words
from spacy_eventcoref.io.tables import write_table


def main(corpus: Path, output: Path, least_count: int = 2, least_share: float = 0.65) -> None:
    counts: dict[tuple[str, str], Counter[str | None]] = defaultdict(Counter)
    for doc in read_docs(corpus / "train.spacy"):
        words, _ = read_words(doc)
        for noun, arguments in asked_nouns(doc):
            for link, word in words[noun.i].objects(PREPOSITIONS):
                found = {argument.role for argument in arguments if argument.has(word.start)}
                # Annotators overlook some arguments, and an "of" nearly always brings one.
                if found or link != "of":
                    counts[words[noun.i].lemma, link][found.pop() if len(found) == 1 else None] += 1
    roles: dict[str, dict[str, str]] = {}
    for (lemma, link), seen in sorted(counts.items()):
        role = max(CORE, key=seen.__getitem__)
        if seen[role] >= max(least_count, least_share * seen.total()):
            roles.setdefault(lemma, {})[link] = role
    write_table(output, FORMAT, {"roles": roles})
    print(f"{sum(map(len, roles.values()))} roles of {len(roles)} nouns")


if __name__ == "__main__":
    typer.run(main)
