"""Say what the `translate` workflow lacks, before it starts on the work."""

from importlib.util import find_spec
from pathlib import Path

from cdec_programs import Cdec
from spacy_eventcoref.errors import EventCorefError
from translation_files import run_step


def main(cdec: Path) -> None:
    Cdec(cdec)
    if missing := [name for name in ("sacrebleu", "matplotlib") if find_spec(name) is None]:
        raise EventCorefError(
            f"The scores need {' and '.join(missing)}. Run `pip install '.[translate]'`."
        )


if __name__ == "__main__":
    run_step(main)
