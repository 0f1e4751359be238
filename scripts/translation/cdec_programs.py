"""Calls to the programs of a cdec installation."""

import random
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_eventcoref.errors import EventCorefError
from translation_files import read_lines, write_lines

_FOLDERS = {"cdec": "decoder", "kbest_cut_mira": "training/mira", "lmplz": "klm/lm/builder"}
_CONFIG, _WEIGHTS = "cdec.ini", "weights.txt"
# Passive-aggressive MIRA. Not with --pseudo_doc, which scales its loss by uninitialised memory.
_MIRA = ("--optimizer", 2, "--max_step_size", 0.01, "--k_best_size", 100, "--unique_k_best")


class Cdec:
    def __init__(self, folder: Path) -> None:
        """Find the programs in a source tree, built in place or in build/, or in a prefix."""
        self._programs = {}
        for name, inside in _FOLDERS.items():
            places = (folder / inside, folder / "build" / inside, folder / "bin", folder)
            if found := next(filter(None, (shutil.which(p.resolve() / name) for p in places)), ""):
                self._programs[name] = found
        if missing := [f"{_FOLDERS[n]}/{n}" for n in _FOLDERS if n not in self._programs]:
            raise EventCorefError(
                f"{folder} lacks cdec's {', '.join(missing)}. Build it from "
                "https://github.com/redpony/cdec, and name its folder with --vars.cdec PATH."
            )

    def train_language_model(self, text: Path, output: Path, order: int) -> None:
        output.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=output.parent) as scratch:
            draft = Path(scratch).resolve() / output.name
            options = ("--order", order, "--memory", "500M", "--discount_fallback")
            files = ("--text", text.resolve(), "--arpa", draft, "--temp_prefix", draft)
            self._run("lmplz", *options, *files, folder=output.parent)
            draft.replace(output)

    def configure(
        self, folder: Path, grammar: str, language_model: str, pop_limit: int, span_limit: int
    ) -> None:
        """Write the decoder's settings into the folder.

        The paths are relative to the folder, since cdec cuts a model's path at spaces.
        """
        settings = [
            "formalism=scfg",
            f"grammar={grammar}",
            # cdec's own glue has no span limit. Under another name, it does not double the file's.
            "goal=Sentence",
            "add_pass_through_rules=true",
            f"scfg_max_span_limit={span_limit}",
            f"cubepruning_pop_limit={pop_limit}",
            "feature_function=WordPenalty",
            f"feature_function=KLanguageModel {language_model}",
        ]
        write_lines(folder / _CONFIG, settings)

    def tune(
        self,
        folder: Path,
        start: Mapping[str, float],
        sentences: Sequence[str],
        references: Sequence[Path],
        passes: int,
        seed: int,
    ) -> None:
        """Tune by MIRA, and leave the mean of the last pass's weights in the folder.

        Each pass has an order of its own.
        """
        write_lines(folder / _WEIGHTS, (f"{feature} {w}" for feature, w in start.items()))
        segments, shuffler = _segments(sentences), random.Random(seed)
        words = sum(len(sentence.split()) for sentence in sentences)
        with TemporaryDirectory(dir=folder) as name:
            scratch = Path(name).resolve()
            for number in range(passes):
                order = shuffler.sample(list(segments), len(segments))
                # The first pass scores a sentence alone, and later ones add it to half of the last
                # pass's counts. Either way, BLEU is scaled by the words that it is computed over.
                scale = words / 2 if number else words / len(segments)
                lines = self._run(
                    "kbest_cut_mira",
                    *(*_MIRA, "--pass", number, "--mt_metric_scale", scale),
                    *("--decoder_config", _CONFIG, "--input_weights", _WEIGHTS),
                    *("--weights_output", scratch, "--output_dir", scratch),
                    *(part for path in references for part in ("--reference", path.resolve())),
                    folder=folder,
                    lines=[segments[i] for i in order],
                )
                write_lines(scratch / f"run.raw.{number}.B", _in_place(lines, order, sentences))
                (mean,) = scratch.glob("*-avg.gz")
                write_lines(folder / _WEIGHTS, read_lines(mean))
                mean.unlink()

    def decode(self, folder: Path, sentences: Sequence[str]) -> list[str]:
        # Quiet, cdec skips costly statistics, but prints only k-best lists: `id ||| text ||| ...`.
        options = ("--config", _CONFIG, "--weights", _WEIGHTS, "--quiet", "--k_best", 1)
        segments = _segments(sentences)
        lines = self._run("cdec", *options, folder=folder, lines=list(segments.values()))
        return _in_place(lines, segments, sentences)

    def _run(
        self, name: str, *arguments: object, folder: Path, lines: Sequence[str] = ()
    ) -> list[str]:
        """Run a program that answers each line with one line, and return the answers."""
        log = folder / f"{name}.log"
        with log.open("wb") as messages:
            result = subprocess.run(
                [self._programs[name], *map(str, arguments)],
                cwd=folder,
                input="".join(f"{line}\n" for line in lines),
                stdout=subprocess.PIPE,
                stderr=messages,
                encoding="utf-8",
            )
        if result.returncode:
            raise EventCorefError(f"{name} failed with status {result.returncode}. See {log}.")
        answers = result.stdout.split("\n")[:-1]
        if len(answers) != len(lines):
            raise EventCorefError(f"{name} left out a sentence. See {log}.")
        return answers


def _segments(sentences: Sequence[str]) -> dict[int, str]:
    """Return cdec's input for each sentence that is not empty, by its line in the references.

    cdec cannot parse an empty sentence.
    """
    return {i: f'<seg id="{i}"> {text} </seg>' for i, text in enumerate(sentences) if text}


def _in_place(answers: Sequence[str], ids: Iterable[int], sentences: Sequence[str]) -> list[str]:
    """Return a translation for each sentence, from the decoder's or the tuner's answers.

    Both print it second.
    """
    found = {i: answer.split(" ||| ")[1] for i, answer in zip(ids, answers, strict=True)}
    return [found.get(i, "") for i in range(len(sentences))]
