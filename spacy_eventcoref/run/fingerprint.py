"""A digest of all that a task's result depends on, beside its argument."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path

from spacy.util import get_package_path, is_package

from .recipe import Recipe

_LIBRARIES = ("spacy", "thinc", "numpy", "scipy")


def fingerprint_of(recipe: Recipe) -> str:
    """Return a digest of the settings, and of the contents of all code and weights that they name.

    This package counts by its files, since a clone changes while its version does not.
    """
    settings, name = dict(recipe.settings or {}), recipe.pipeline
    for key, value in settings.items():
        if isinstance(value, str | Path) and Path(value).is_file():
            settings[key] = _digest(Path(value))
    pipeline = get_package_path(name) if is_package(name) else Path(name)
    described = [
        _digest(Path(__file__).parent.parent),
        list(map(version, _LIBRARIES)),
        _digest(pipeline) if pipeline.is_dir() else name,
        recipe.code and _digest(recipe.code),
        [recipe.model, settings, recipe.seed, recipe.features],
    ]
    text = json.dumps(described, sort_keys=True, default=repr)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _digest(path: Path) -> str:
    """Return the digest of a file's bytes, or of a folder's files with their names."""
    digest = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(f"{file.relative_to(path)!r} {file.stat().st_size}".encode())
            with file.open("rb") as opened:
                while chunk := opened.read(2**20):
                    digest.update(chunk)
    return digest.hexdigest()
