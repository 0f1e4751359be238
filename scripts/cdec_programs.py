"""Calls to the programs of a cdec installation."""

import random
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_eventcoref.errors import EventCorefError
from translation_files import read_lines, write_lines

_FOLDERS = {"cdec": "decoder", "kbest_cut_mira": "training/mira", "lmplz": "klm/lm/builder"}
_CONFIG, _WEIGHTS = "cdec.ini", "weights.txt"
# Passive-aggressive MIRA with a pseudo-document's BLEU, which are the defaults of cdec's mira.py.
_MIRA = ("--optimizer", "2", "--pseudo_doc", "--unique_k_best", "--pass", "0")
_MIRA_STEP, _MIRA_CANDIDATES = 0.004, 200


class Cdec:
    def __init__(self, folder: Path) -> None:
        """The folder may be a source tree that was built in place or in build/, or a prefix."""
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
        """The paths are relative to the folder, since cdec cuts a model's path at spaces."""
        settings = [
            "formalism=scfg",
            f"grammar={grammar}",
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
        """Leaves the mean of the weights over all steps. Each pass has an order of its own."""
        segments, shuffler = _segments(sentences), random.Random(seed)
        steps = [line for _ in range(passes) for line in shuffler.sample(segments, len(segments))]
        with TemporaryDirectory(dir=folder) as name:
            scratch = Path(name).resolve()
            write_lines(scratch / "start", (f"{feature} {w}" for feature, w in start.items()))
            self._run(
                "kbest_cut_mira",
                *_MIRA,
                *("--max_step_size", _MIRA_STEP, "--k_best_size", _MIRA_CANDIDATES),
                *("--decoder_config", _CONFIG, "--input_weights", scratch / "start"),
                *("--weights_output", scratch, "--output_dir", scratch),
                *(part for path in references for part in ("--reference", path.resolve())),
                folder=folder,
                lines=steps,
            )
            (mean,) = scratch.glob("*-avg.gz")
            write_lines(folder / _WEIGHTS, read_lines(mean))

    def decode(self, folder: Path, sentences: Sequence[str]) -> list[str]:
        # Quiet, cdec skips costly statistics, but prints only k-best lists: `id ||| text ||| ...`.
        options = ("--config", _CONFIG, "--weights", _WEIGHTS, "--quiet", "--k_best", 1)
        segments = _segments(sentences)
        lines = self._run("cdec", *options, folder=folder, lines=segments)
        if len(lines) != len(segments):
            raise EventCorefError(f"cdec left out a sentence. See {folder / 'cdec.log'}.")
        translations = (line.split(" ||| ")[1] for line in lines)
        return [next(translations) if sentence else "" for sentence in sentences]

    def _run(
        self, name: str, *arguments: object, folder: Path, lines: Sequence[str] = ()
    ) -> list[str]:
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
        return result.stdout.split("\n")[:-1]


def _segments(sentences: Sequence[str]) -> list[str]:
    """The id is the line of the references. cdec cannot parse an empty sentence."""
    return [f'<seg id="{i}"> {text} </seg>' for i, text in enumerate(sentences) if text]
