"""The ECB+ corpus (Cybulska and Vossen 2014), from its zip or its folder."""

import re
from collections import defaultdict
from pathlib import Path, PurePath

from ...errors import EventCorefError
from ...io.files import without_gz
from ...io.folders import corpus_files, folder_files
from ...io.lines import numbered_lines
from ...records import InputDocument
from ..cat import CatDocument, parse_cat

SENTENCE_LIST = "ECBplus_coreference_sentences.csv"
SPLITS = ("train", "dev", "test")
_DEV_TOPICS = {2, 5, 12, 18, 21, 23, 34, 35}
_FIRST_TEST_TOPIC = 36
_FILE_NAME = re.compile(r"(\d+)_\d+ecb(plus)?", re.ASCII)


def read_ecbplus(path: Path, split: str, sentence_list: Path | None = None) -> list[InputDocument]:
    """Return whole documents, with the event mentions of the fully annotated sentences."""
    articles = read_articles(path, split)
    listed = _read_sentence_list(sentence_list or _find_sentence_list(path))
    return [article.annotated_in(listed[article.id]) for article in articles]


def read_articles(path: Path, split: str) -> list[CatDocument]:
    """Return the articles of a split ("all" for every one), with all their mentions."""
    if split not in (*SPLITS, "all"):
        raise EventCorefError(f"ECB+ has no split '{split}'. Choose train, dev, test or all.")
    files = corpus_files(path, ".xml")
    if not files and (path / "ECB+.zip").is_file():
        files = corpus_files(path / "ECB+.zip", ".xml")
    articles = {}
    for name, data in files.items():
        doc_id = PurePath(name).stem
        match = _FILE_NAME.fullmatch(doc_id)
        if match and split in ("all", split_of(int(match[1]))):
            articles[doc_id] = parse_cat(data, doc_id, f"{path}: {name}")
    if not articles:
        raise EventCorefError(
            f"{path}: found no ECB+ article (named like 36_1ecbplus.xml) of the split '{split}'. "
            "Give ECB+.zip or the folder that it unpacks to."
        )
    return list(articles.values())


def is_ecbplus(path: Path) -> bool:
    """Return whether a folder has the corpus, packed or not."""
    names = (PurePath(without_gz(file.name)) for file in folder_files(path))
    return any(name.name == "ECB+.zip" or _FILE_NAME.fullmatch(name.stem) for name in names)


def ecb_topic(doc_id: str) -> int | None:
    """Return the topic of an article of the first ECB corpus, and None for a later one."""
    match = _FILE_NAME.fullmatch(doc_id)
    return int(match[1]) if match and not match[2] else None


def split_of(topic: int) -> str:
    if topic >= _FIRST_TEST_TOPIC:
        return "test"
    return "dev" if topic in _DEV_TOPICS else "train"


def _find_sentence_list(path: Path) -> Path:
    for folder in (path, path.absolute().parent):
        if (folder / SENTENCE_LIST).is_file():
            return folder / SENTENCE_LIST
    raise EventCorefError(
        f"{path}: the list of annotated sentences, {SENTENCE_LIST}, is not beside it. "
        "Put it there or name it with --sentences."
    )


def _read_sentence_list(path: Path) -> dict[str, set[int]]:
    listed = defaultdict(set)
    for number, line in numbered_lines(path):
        cells = [cell.strip(' "') for cell in re.split("[,;\t]", line.rstrip(",;\t "))]
        if not any(cells) or cells[0].lower() == "topic":
            continue
        doc_id = "_".join(cells[:2])
        if len(cells) != 3 or not _FILE_NAME.fullmatch(doc_id) or not cells[2].isdecimal():
            raise EventCorefError(
                f"{path}, line {number}: expected topic, file and sentence number, "
                f"as in 1,10ecbplus,3. Use {SENTENCE_LIST} as it comes with ECB+."
            )
        listed[doc_id].add(int(cells[2]))
    if not listed:
        raise EventCorefError(f"{path}: it lists no sentence. Use the file that comes with ECB+.")
    return listed
