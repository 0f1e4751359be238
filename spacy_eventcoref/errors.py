"""The one exception for mistakes that a user can put right."""


class EventCorefError(ValueError):
    """Bad input or settings. The message says what is wrong and how to fix it."""


def check_format(found: object, supported: int, what: str) -> None:
    """Refuse stored data that this release cannot read."""
    if not isinstance(found, int):
        raise EventCorefError(f"{what} has no format version, so it is damaged or not ours.")
    if found > supported:
        raise EventCorefError(
            f"{what} has format {found}, and this release reads up to format {supported}. "
            "Upgrade spacy-eventcoref."
        )
