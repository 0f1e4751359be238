"""The model that fills a store, as the store records it."""

import json
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..coref.registry import SHORT_NAMES, describe_model, find_model
from ..coref.resolver import Resolver
from ..errors import EventCorefError


class RecordedModel(NamedTuple):
    model: str
    model_settings: dict[str, Any]
    story_threshold: float
    seed: int

    @classmethod
    def of(cls, resolver: Resolver) -> "RecordedModel":
        name, settings = describe_model(resolver.model)
        if "weights" in settings:
            # So that the store finds them from any folder.
            settings = settings | {"weights": str(Path(settings["weights"]).absolute())}
        return cls(name, json.loads(json.dumps(settings)), resolver.story_threshold, resolver.seed)

    @classmethod
    def read(cls, db: Connection) -> "RecordedModel":
        (text,) = db.execute("SELECT value FROM meta WHERE key = 'settings'").fetchone()
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(self._asdict())

    @property
    def is_built_in(self) -> bool:
        return self.model in SHORT_NAMES

    def resolver(self) -> Resolver:
        if not self.is_built_in:
            raise EventCorefError(
                f"The store was filled by your own model, {self.model}. Name it with --code and "
                "--model, or use the `store` of a pipeline that has it."
            )
        model = find_model(self.model, self.model_settings)
        return Resolver(model=model, story_threshold=self.story_threshold, seed=self.seed)

    def require_same_model(self, other: "RecordedModel", path: Path) -> None:
        """Refuse another model. The shipped weights may give way to a user's own."""
        if "weights" not in self.model_settings:
            settings = {k: v for k, v in other.model_settings.items() if k != "weights"}
            other = other._replace(model_settings=settings)
        if self._identity() != other._identity():
            raise EventCorefError(
                f"{path} was filled by the model {self._identity()}, and this is "
                f"{other._identity()}. Use that model, or start a new store."
            )

    def _identity(self) -> str:
        """Return what must not change: thresholds, seeds, weights and the version may."""
        name = SHORT_NAMES.get(self.model, self.model)
        fixed = {key: value for key, value in self.model_settings.items() if key != "threshold"}
        if "weights" in fixed:
            fixed["weights"] = Path(fixed["weights"]).name
        return f"{name} with {json.dumps(fixed, sort_keys=True)}" if fixed else name
