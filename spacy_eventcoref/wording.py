"""Users' text and counts, as they are printed."""


def one_line(text: str) -> str:
    """Without line breaks, and without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(text.split()))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
