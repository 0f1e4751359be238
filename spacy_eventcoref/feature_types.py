"""The names of feature types: presets that stand for several, and combinations such as HL+FR."""

from collections.abc import Container, Iterable, Mapping
from itertools import product

from .errors import EventCorefError
from .records import ROLES, Link, MentionRecord

ROLE_SUFFIXES = {role: role.removeprefix("ARG").removeprefix("M-") for role in ROLES}
# Saved configs name these presets, so they must not change.
PRESETS = {
    **{
        family: " ".join(family + suffix for suffix in ROLE_SUFFIXES.values())
        for family in ("ARG", "AH", "FEA", "WSA", "PCA")
    },
    "LF": "HW HL LHL RHL LHE RHE",
    "CF": "POS HWC EC",
    "WF": "WNS WNL",
    "SF": "ARG FR FEA WSA",
    "FC": """
        HW+HWC HL+HWC HL+POS HL+EC HL+FR WNS+HWC WNS+FR FR+HWC FR+EC HVS+FR
        LHL+RHL LHE+RHE HL+LHL HL+RHL HL+LHE HL+RHE HL+LHL+RHL FR+LHE FR+RHE
        HL+ARG FR+ARG HL+AH FR+AH HVS+AH HL+WSA FR+WSA FR+FEA HVS+WSA
        ARG0+ARG1 AH0+AH1 WSA0+WSA1 FR+AH0+AH1 HVS+AH0+AH1 AH1+AHTMP AH1+AHLOC AHTMP+AHLOC
    """,
    "basic": "LF CF WF SF HV HVS AH",
    "full": "basic FC",
}
# The types that a model reads from a story's facts, and the types of a mention that each needs.
MATCHED: dict[str, tuple[str, ...]] = {
    "ET": ("HV", "HVS"),
    "SAID": ("HV",),
    **dict.fromkeys(("MP0", "MP1", "NLOC", "NTMP", "SPK"), ()),
}


def expand(names: str | Iterable[str]) -> tuple[str, ...]:
    """The types that the names stand for, each once. FR+ARG is FR+ARG0, FR+ARG1 and so on."""
    types: list[str] = []
    for name in names.replace(",", " ").split() if isinstance(names, str) else names:
        parts = [part.strip() for part in name.split("+")]
        if not all(parts):
            raise EventCorefError(f"'{name}' is no feature type. Write a combination as HL+FR.")
        choices = [expand(PRESETS[part]) if part in PRESETS else (part,) for part in parts]
        types += map("+".join, product(*choices))
    return tuple(dict.fromkeys(types))


def parts_of(types: Iterable[str]) -> tuple[str, ...]:
    """The single types that these are made of."""
    return tuple(dict.fromkeys(part for name in types for part in name.split("+")))


def needed_parts(types: Iterable[str], available: Container[str]) -> tuple[str, ...]:
    """Return the single types that mentions need for a model of these, beside the available."""
    lacking = parts_of(name for name in types if name not in available)
    needed = (n for part in lacking if part not in available for n in MATCHED.get(part, (part,)))
    return tuple(dict.fromkeys(name for name in needed if name not in available))


def value_of(features: Mapping[str, str], name: str) -> str | None:
    """A combination is missing when one of its parts is."""
    if name in features or "+" not in name:
        return features.get(name)
    values = [features[part] for part in name.split("+") if part in features]
    return "|".join(values) if len(values) > name.count("+") else None


def selected_values(mention: MentionRecord, link: Link) -> dict[str, str | None] | None:
    """The features that the model selected for a mention, or None if it selects none at all."""
    if link.selected is None:
        return None
    return {name: value_of(mention.features, name) for name in link.selected}
