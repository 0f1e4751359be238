"""What a user asked for, as plain data from which any process can build the same Job."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacy.util import import_file, is_package, registry

from ..errors import EventCorefError
from .job import Job


@dataclass(frozen=True)
class Recipe:
    """How to build a Job. Each of `features` is TYPE=NAME, with a name that `code` registers."""

    pipeline: str
    model: str | None = None
    settings: Mapping[str, Any] | None = None
    seed: int | None = None
    code: Path | None = None
    features: Sequence[str] = ()

    def from_any_folder(self) -> "Recipe":
        """Return it with absolute paths, since a cluster's workers were started elsewhere."""
        is_folder = not is_package(self.pipeline) and Path(self.pipeline).is_dir()
        settings = dict(self.settings or {})
        if isinstance(settings.get("weights"), str | Path):
            settings["weights"] = str(Path(settings["weights"]).absolute())
        return replace(
            self,
            pipeline=str(Path(self.pipeline).absolute()) if is_folder else self.pipeline,
            settings=settings,
            code=self.code and self.code.absolute(),
        )

    def start(self) -> Job:
        if self.settings and self.model is None:
            raise EventCorefError("Settings belong to a model. Name the model too.")
        if self.code is not None:
            if self.code.suffix != ".py" or not self.code.is_file():
                raise EventCorefError(f"{self.code}: --code takes a Python file, named *.py.")
            try:
                import_file("eventcoref_user_code", self.code)
            except ImportError as error:
                raise EventCorefError(f"{self.code}: {error}. Install what it imports.") from None
        custom = {}
        for assignment in self.features:
            name, _, registered = assignment.partition("=")
            if not registry.has("misc", registered):
                raise EventCorefError(
                    f"--feature {assignment}: give TYPE=NAME, with a name that --code registers."
                )
            custom[name] = registry.get("misc", registered)()
        return Job(
            self.pipeline,
            model=self.model,
            settings=self.settings,
            seed=self.seed,
            custom_features=custom,
        )
