"""The openly licensed English behind the shipped phrase model, as plain texts."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from spacy_eventcoref.formats.corpora.ecbplus import read_articles
from spacy_eventcoref.formats.corpora.meantime import read_meantime
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.io.files import read_text
from spacy_eventcoref.io.folders import corpus_files


def read_open_english(corpora: Path) -> list[str]:
    """Return each distinct sentence or paragraph once, since the corpora repeat many."""
    articles = [article.text for article in read_articles(corpora / "ecbplus", "train")]
    articles += [article.text for article in read_meantime(corpora / "meantime.tar.gz")]
    _, gvc = read_corpus(corpora / "gvc" / "dev.conll.gz", None, None)
    _, wec = read_corpus(corpora / "wec" / "dev.json.gz", None, None)
    texts = [
        *(line for article in articles for line in article.splitlines()),
        # The first line is the date.
        *(line for article in gvc for line in article.text.split("\n")[1:]),
        *(paragraph.text for paragraph in wec),
        *_web_treebank(corpora / "propbank_ewt.tar.gz"),
        *read_text(corpora / "zh-en" / "train.en.cased.gz").splitlines(),
        *read_text(corpora / "ur-en" / "train.en.cased.gz").splitlines(),
    ]
    return list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))


def _web_treebank(path: Path) -> Iterator[str]:
    """Yield the sentences of the Web Treebank's train split."""
    listed = b"\n".join(corpus_files(path, "ewt.train.txt").values()).decode().split()
    train = {PurePath(name).name.partition(".xml")[0] for name in listed}
    for name, data in corpus_files(path, ".conllu").items():
        if PurePath(name).name.partition(".xml")[0] in train:
            yield from re.findall(r"^# text = (.*)", data.decode(), flags=re.MULTILINE)
