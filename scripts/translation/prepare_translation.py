"""Lay out a parallel corpus for the later steps, and train its language model."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from cdec_programs import Cdec
from spacy_eventcoref.io.lines import line_error
from spacy_eventcoref.phrases.aligned import SentencePair
from spacy_eventcoref.phrases.formats.parallel import read_parallel
from spacy_eventcoref.phrases.translation.grammar_file import escape_word
from translation_files import reference_files, run_step, write_lines


def write_corpus(output: Path, name: str, pairs: Sequence[SentencePair]) -> None:
    write_escaped(output / f"{name}.source", (pair.source for pair in pairs))
    write_escaped(output / f"{name}.target", (pair.target for pair in pairs))
    links = (" ".join(f"{s}-{t}" for s, t in pair.links) for pair in pairs)
    write_lines(output / f"{name}.align", links)


def write_escaped(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    write_lines(path, (" ".join(map(escape_word, words)) for words in sentences))


def write_split(corpus: Path, language: str, split: str, output: Path) -> None:
    source = corpus / f"{split}.{language}.gz"
    paths = sorted(corpus.glob(f"{split}.en.[0-9].gz")) or [corpus / f"{split}.en.gz"]
    # With the source as the file that the others must match in length.
    versions = [read_parallel(path, source, None) for path in paths]
    rows = [[pair.source for pair in pairs] for pairs in zip(*versions, strict=True)]
    for number, (pair, row) in enumerate(zip(versions[0], rows, strict=True), start=1):
        if pair.target and not any(row):
            raise line_error(source, number, "no reference translates it. Add one, or remove it.")
    write_escaped(output / f"{split}.source", (pair.target for pair in versions[0]))
    for stale in reference_files(output, split):
        stale.unlink()
    # An empty reference would count as the closest in length to a short translation. A second
    # copy of another one changes nothing in BLEU.
    for number in range(len(paths)):
        filled = (row[number] or max(row, key=len) for row in rows)
        write_escaped(output / f"{split}.reference.{number}", filled)


def main(corpus: Path, language: str, cdec: Path, output: Path, order: int = 4) -> None:
    def read_part(name: str) -> list[SentencePair]:
        return read_parallel(*(corpus / f"{name}.{end}.gz" for end in (language, "en", "align")))

    programs = Cdec(cdec)
    train = read_part("train")
    dictionary = read_part("dict") if (corpus / "dict.align.gz").exists() else []
    write_corpus(output, "train", train)
    write_corpus(output, "rules", train + dictionary)
    cased = corpus / "train.en.cased.gz"
    cased = cased if cased.exists() else corpus / "train.en.gz"
    to_parse = read_parallel(corpus / f"train.{language}.gz", cased, corpus / "train.align.gz")
    write_lines(output / "train.cased", (" ".join(pair.target) for pair in to_parse))
    for split in ("dev", "test"):
        write_split(corpus, language, split, output)

    extra = corpus / "lm-extra.en.gz"
    english = train + (read_parallel(None, extra, None) if extra.exists() else [])
    write_escaped(output / "english.txt", (pair.target for pair in english if pair.target))
    programs.train_language_model(output / "english.txt", output / "english.arpa", order)


if __name__ == "__main__":
    run_step(main)
