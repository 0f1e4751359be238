"""Score the role labeller on PropBank and the frame labeller on FrameNet's held-out text."""

import json
from pathlib import Path

import typer

from fitting import read_docs
from spacy_eventcoref.evaluation.frames import score_frames
from spacy_eventcoref.evaluation.roles import score_roles
from spacy_eventcoref.report.scores import percentages
from spacy_eventcoref.semantics.frames import FrameLabeller
from spacy_eventcoref.semantics.roles import RoleLabeller


def main(corpus: Path, weights: Path, split: str, output: Path) -> None:
    roles = RoleLabeller.load(weights / "roles.msgpack.gz")
    frames = FrameLabeller(weights / "frames.msgpack.gz")
    role_scores = score_roles(roles, read_docs(corpus / "propbank" / f"{split}.spacy"))
    summary = {
        "roles": {match: percentages(scores) for match, scores in role_scores.items()},
        "frames": score_frames(frames, roles, read_docs(corpus / "framenet" / f"{split}.spacy")),
    }
    output.write_text(json.dumps(summary, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
