"""Records with the sizes and the skew of a newswire's, for benchmarks that need no pipeline."""

from datetime import date, timedelta
from random import Random

from spacy_eventcoref import DocumentRecord, Facts, Interval, Location, MentionRecord, Party
from spacy_eventcoref.annotate.parties.identity import party_id
from spacy_eventcoref.coref.online.memory import Arrival
from spacy_eventcoref.coref.registry import find_model
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.records import Argument, text_hash

_COMMONEST = {"said": "statement", "buy": "acquisition", "kill": "death"}
_STATUSES = ("happened", "happened", "happened", "planned", "possible")


def same_lemma() -> Resolver:
    return Resolver(model=find_model("lemma"), story_threshold=0.2, seed=0)


def skewed(random: Random, size: int) -> int:
    """Return a rank under `size`, by Zipf's law."""
    return int(size ** random.random()) - 1


def article(random: Random, doc_id: str, mentions: int, day: int = 0) -> Arrival:
    """Return a document of sentences such as "Firm7 buy in Town3.", each with its facts."""
    today = (date(2024, 1, 1) + timedelta(day)).isoformat()
    firm, town = f"Firm{skewed(random, 20_000)}", f"Town{skewed(random, 2000)}"
    party = Party("actor", firm, party_id(firm.lower()))
    text, records = f"{doc_id}\n\n", []
    for _ in range(mentions):
        rank = skewed(random, 5000)
        word = [*_COMMONEST][rank] if rank < len(_COMMONEST) else f"verb{rank}"
        first, start = len(text), len(text) + len(firm) + 1
        text += f"{firm} {word} in {town}, according to a notice that was sent to the press. "
        facts = Facts(
            type=_COMMONEST.get(word, f"type{rank % 80}"),
            status=random.choice(_STATUSES),  # type: ignore[arg-type]
            title=f"{firm} {word}",
            parties=(party,),
            interval=Interval(today, today, today, "lead"),
            location=Location(town),
            reported=today,
        )
        place = start, start + len(word), word, "OCCURRENCE"
        arguments = {"ARG0": Argument(first, start - 1, firm)}
        records.append(
            MentionRecord(*place, {"HL": word}, arguments, {}, facts, (first, len(text)))
        )
    terms = dict.fromkeys([firm, town, *(mention.text for mention in records)], 1)
    record = DocumentRecord(text_hash(text), today, terms, tuple(records), {"date": (today,)})
    return Arrival(doc_id, text, record, meta={"url": f"https://example.com/{doc_id}"})
