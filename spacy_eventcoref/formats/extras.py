"""Libraries that only some formats need, and that are installed apart."""

from importlib.util import find_spec

from .fields import PassedOverError


def require(library: str, place: object, purpose: str) -> None:
    """Say what to install, unless the library is there."""
    if find_spec(library) is None:
        raise PassedOverError(f"{place}: {purpose} needs {library}. Run `pip install {library}`.")
