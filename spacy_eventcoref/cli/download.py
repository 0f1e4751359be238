from ..pipeline import base_model
from .options import tell


def download() -> None:
    """Install the base spaCy model, en_core_web_sm, if it is missing."""
    if not base_model.is_installed():
        tell(f"Installing {base_model.BASE_MODEL} ...")
        base_model.install()
    tell(f"{base_model.BASE_MODEL} is installed.")
