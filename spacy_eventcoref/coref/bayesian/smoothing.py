"""The HDP's λ for each feature type, with defaults tuned on ECB+ train and dev."""

from collections.abc import Mapping, Sequence

from ...feature_types import expand

FLAT_FEATURES = ("WNS", "HVS", "HL", "HV", "HW", "LHL", "RHL", "RHE")
# The trigger's features decide. The context's are smoothed more, so that they only tip the scale.
# Types with few values are shared by chance all the time, and need the most.
_DEFAULTS = {
    "WNS WNS_ALL HVS": 1e-4,
    "HL HV": 1e-3,
    "HW LHL RHL RHE FR": 1e-2,
    "ARG AH WSA": 0.1,
    "WNL PC PCA": 30.0,
    "FEA": 100.0,
    "CF": 300.0,
}
_OTHERS = 1.0

Smoothing = float | Mapping[str, float] | None


def choose_smoothing(
    features: str | Sequence[str] | None, smoothing: Smoothing, default_features: Sequence[str]
) -> dict[str, float]:
    """Return the λ of each feature type that the model reads.

    Without `features`, the keys of a `smoothing` table say which types the model reads.
    """
    given = _by_type(smoothing) if isinstance(smoothing, Mapping) else {}
    if features is None:
        features = list(given) if isinstance(smoothing, Mapping) else default_features
    if smoothing is not None and not isinstance(smoothing, Mapping):
        return dict.fromkeys(expand(features), smoothing)
    table = _by_type(_DEFAULTS) | given
    return {name: table.get(name, _OTHERS) for name in (*expand(features), *given)}


def _by_type(table: Mapping[str, float]) -> dict[str, float]:
    """Return the table with its presets expanded into feature types.

    The narrower key wins, whatever their order: saving a config sorts them.
    """
    widest_first = sorted(table, key=lambda key: (-len(expand(key)), key))
    return {name: table[key] for key in widest_first for name in expand(key)}
