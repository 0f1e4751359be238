"""A made-up language pair in which every word's part of speech shows in its contexts."""

import gzip
import json
import shutil

import numpy as np

from spacy_eventcoref.phrases.aligned import SOURCE, TARGET, SentencePair
from spacy_eventcoref.phrases.concordance import collect_edges
from spacy_eventcoref.phrases.extraction import aligned_edges

WORDS = {
    "DT": ["the", "a"],
    "NN": ["baker", "farmer", "painter", "singer", "teacher", "driver", "miner", "porter"],
    "VBD": ["helped", "called", "praised", "thanked", "warned", "blamed", "greeted"],
    ".": ["."],
}
PATTERN = ["DT", "NN", "VBD", "DT", "NN", "."]
TAG_OF = {word: tag for tag, words in WORDS.items() for word in words}


def sentences(count=150, seed=0):
    rng = np.random.default_rng(seed)
    return [[str(rng.choice(WORDS[tag])) for tag in PATTERN] for _ in range(count)]


def pairs(count=150):
    """The source language writes each word backwards, and puts the verb last."""
    order = [0, 1, 3, 4, 2, 5]
    return [
        SentencePair([words[i][::-1] for i in order], words, list(enumerate(order)))
        for words in sentences(count)
    ]


def concordance(*, bilingual=False, max_words=1):
    sides = (TARGET, SOURCE) if bilingual else (TARGET,)
    options = {"max_words": max_words, "context_words": 2, "lowercase": False}
    return collect_edges(aligned_edges(pairs(), phrase_sides=sides, context_sides=sides, **options))


def write_parallel(folder, count=150):
    """Returns the options that name the three files."""
    lines = {
        "source": [pair.source for pair in pairs(count)],
        "target": [pair.target for pair in pairs(count)],
        "alignments": [[f"{s}-{t}" for s, t in pair.links] for pair in pairs(count)],
    }
    for name, rows in lines.items():
        (folder / name).write_text("".join(" ".join(row) + "\n" for row in rows))
    return [part for name in lines for part in (f"--{name}", folder / name)]


def write_open_english(folder):
    """The corpora behind the shipped model, besides ECB+ and MEANTIME. Each has one sentence."""

    def write(name, text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(
            gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
        )

    rows = [(0, "2014-06-15", "-"), (1, "Police", "-"), (1, "//n", "-"), (1, "arrived", "(1)")]
    write("gvc/dev.conll.gz", "".join("d\t{}\t0\t{}\t{}\n".format(*row) for row in rows))
    crash = {"mention_context": ["Balloons", "crashed"], "tokens_number": [1], "coref_chain": 1}
    write("wec/dev.json.gz", json.dumps([crash] * 2))
    write("zh-en/train.en.cased.gz", "Tom laughed\n")
    write("ur-en/train.en.cased.gz", "Doctors agreed\n")
    write("propbank_ewt/splits/ewt.train.txt", "email/00/a.xml\n")
    write("propbank_ewt/ud/email/a.xml.conllu", "# text = Prices fell\n")
    write("propbank_ewt/ud/email/b.xml.conllu", "# text = Examiners waited\n")
    shutil.make_archive(str(folder / "propbank_ewt"), "gztar", folder / "propbank_ewt")
