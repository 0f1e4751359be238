"""Score the role labeller on PropBank and the frame labeller on FrameNet's held-out text."""

import json
from pathlib import Path

import typer

from fitting import read_docs
from frame_scores import score_frames
from role_scores import score_roles
from spacy_eventcoref.annotate.semantics.frames import FrameLabeller
from spacy_eventcoref.annotate.semantics.roles import RoleLabeller
from spacy_eventcoref.evaluation.summary import percentages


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
