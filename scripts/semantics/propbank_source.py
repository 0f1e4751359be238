"""PropBank's roles for the English Web Treebank, joined to the words of its UD edition."""

from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.io.folders import corpus_files

_FIRST_ROLE_COLUMN = 8


class Proposition(NamedTuple):
    """A predicate's position and gold tag, and the (role, start, end) of its arguments."""

    predicate: int
    tag: str
    arguments: list[tuple[str, int, int]]


class RoleSentence(NamedTuple):
    """`heads` is the gold UD tree, in which the root's head is -1."""

    words: list[str]
    spaces: list[bool]
    heads: list[int]
    propositions: list[Proposition]


def read_propbank(path: Path, split: str) -> list[RoleSentence]:
    """The sentences of train, dev or test in which both editions have the same tokens."""
    lists = corpus_files(path, f"ewt.{split}.txt")
    skeletons, trees = _by_document(path, ".gold_skel"), _by_document(path, ".conllu")
    sentences: list[RoleSentence] = []
    for listed in b"\n".join(lists.values()).decode().split():
        name = _document_name(listed)
        # PropBank has no file for a few documents of the lists.
        if name not in skeletons:
            continue
        if name not in trees:
            raise EventCorefError(f"{path}: {listed} is in skel/ and not in ud/. Add it.")
        try:
            sentences += _join(skeletons[name].decode(), trees[name].decode())
        except (IndexError, ValueError):
            raise EventCorefError(f"{path}: cannot read {listed}. Copy it again.") from None
    if not sentences:
        raise EventCorefError(
            f"{path}: found no sentence of the split '{split}'. Give an archive or a folder with "
            "skel/, ud/ and splits/."
        )
    return sentences


def _document_name(file: str) -> str:
    return PurePath(file).name.partition(".xml")[0]


def _by_document(path: Path, suffix: str) -> dict[str, bytes]:
    return {_document_name(name): data for name, data in corpus_files(path, suffix).items()}


def _blocks(text: str, separator: str | None) -> Iterator[list[list[str]]]:
    rows: list[list[str]] = []
    for line in [*text.removeprefix("\ufeff").split("\n"), ""]:
        if line.strip() and not line.startswith("#"):
            rows.append(line.strip().split(separator))
        elif rows and not line.strip():
            yield rows
            rows = []


def _join(skeleton: str, conllu: str) -> Iterator[RoleSentence]:
    for columns, tree in zip(_blocks(skeleton, None), _blocks(conllu, "\t"), strict=False):
        tokens = [row for row in tree if row[0].isdigit()]
        if len(tokens) == len(columns):
            words, heads = [row[1] for row in tokens], [int(row[6]) - 1 for row in tokens]
            yield RoleSentence(words, _spaces(tree, len(tokens)), heads, _propositions(columns))


def _spaces(tree: list[list[str]], length: int) -> list[bool]:
    spaces = [True] * length
    for row in tree:
        if "." not in row[0]:
            # A range such as 1-2 is one written word, like "don't".
            numbers = [int(number) - 1 for number in row[0].split("-")]
            for i in range(numbers[0], numbers[-1] + ("SpaceAfter=No" in row[9])):
                spaces[i] = False
    return spaces


def _propositions(rows: list[list[str]]) -> list[Proposition]:
    predicates = [i for i, row in enumerate(rows) if row[_FIRST_ROLE_COLUMN - 1] != "-"]
    propositions = []
    for column, predicate in enumerate(predicates, start=_FIRST_ROLE_COLUMN):
        arguments, role, start = [], "", 0
        for i, row in enumerate(rows):
            if row[column].startswith("("):
                role, start = row[column].strip("(*)"), i
            if row[column].endswith(")") and role != "V":
                arguments.append((role, start, i + 1))
        propositions.append(Proposition(predicate, rows[predicate][4], arguments))
    return propositions
