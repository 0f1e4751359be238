"""FrameNet 1.7 (Baker, Fillmore and Lowe 1998), from its zip or its folder."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.formats.xml import parse_xml
from spacy_eventcoref.records import Offsets, text_hash

Place = Path | zipfile.Path
_INDEX = "luIndex.xml"
# Of every ten full texts, by the hash of their names.
_SPLITS = ("test", "test", "dev", *["train"] * 7)


class Annotation(NamedTuple):
    """A lexical unit such as "buy.v" that evokes a frame. Offsets count characters."""

    unit: str
    frame: str
    target: list[Offsets]
    elements: list[tuple[str, int, int]]


class FrameSentence(NamedTuple):
    text: str
    annotations: list[Annotation]


class FrameNet:
    """The files are read one at a time, since together they fill 800 MB."""

    def __init__(self, path: Path) -> None:
        places: list[Place] = [path]
        if zipfile.is_zipfile(path):
            places = [zipfile.Path(path), *zipfile.Path(path).iterdir()]
        root = next((place for place in places if (place / _INDEX).is_file()), None)
        if root is None:
            raise EventCorefError(
                f"{path}: found no {_INDEX}. Give framenet_v17.zip or its unpacked folder."
            )
        self._root: Place = root

    def lexical_units(self) -> list[tuple[str, str]]:
        """Each unit's name, with its frame."""
        units = _parse(self._root / _INDEX).iterfind("{*}lu")
        return [(unit.get("name", ""), unit.get("frameName", "")) for unit in units]

    def full_texts(self) -> Iterator[tuple[str, FrameSentence]]:
        """The sentences of running text, each with its document's split."""
        for file in self._files("fulltext"):
            split = _SPLITS[int(text_hash(file.name), 16) % len(_SPLITS)]
            yield from ((split, sentence) for sentence in _sentences(_parse(file)))

    def exemplars(self) -> Iterator[list[FrameSentence]]:
        """The sentences that illustrate each lexical unit."""
        return (list(_sentences(_parse(file))) for file in self._files("lu"))

    def _files(self, folder: str) -> list[Place]:
        files: list[Place] = list((self._root / folder).iterdir())
        return sorted((f for f in files if f.name.endswith(".xml")), key=lambda file: file.name)


def _parse(file: Place) -> Element:
    return parse_xml(file.read_bytes(), str(file))


def _sentences(root: Element) -> Iterator[FrameSentence]:
    for sentence in root.iterfind(".//{*}sentence"):
        annotations = []
        for layers in sentence.iterfind("{*}annotationSet"):
            # A unit's own file names the unit and the frame once, at the top.
            unit = layers.get("luName") or root.get("name")
            frame = layers.get("frameName") or root.get("frame")
            target = sorted((start, end) for _, start, end in _labels(layers, "Target"))
            if unit and frame and target:
                annotations.append(Annotation(unit, frame, target, _labels(layers, "FE")))
        if annotations:
            yield FrameSentence(sentence.findtext("{*}text", ""), annotations)


def _labels(layers: Element, name: str) -> list[tuple[str, int, int]]:
    """FrameNet's ends are inclusive, and an element that is left unsaid has no offsets."""
    return [
        (label.get("name", ""), int(label.attrib["start"]), int(label.attrib["end"]) + 1)
        for label in layers.iterfind(f"{{*}}layer[@name='{name}'][@rank='1']/{{*}}label")
        if "start" in label.attrib and "end" in label.attrib
    ]
