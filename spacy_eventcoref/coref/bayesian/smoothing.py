"""The HDP's λ for each feature type, with defaults tuned on ECB+ train and dev."""

from collections.abc import Iterable, Mapping, Sequence

from ...feature_types import expand

FLAT_FEATURES = ("WNS", "HVS", "HL", "HV", "HW", "LHL", "RHL", "RHE")
# The default of the second versions. ET decides here, and the other types of the trigger help it.
FACT_SMOOTHING = {
    **{"ET": 1e-6, "HV": 3e-3, "HVS": 0.3, "HW": 0.3},
    **{"LHL": 0.01, "RHL": 0.01, "RHE": 0.03},
    **{"MP0": 0.3, "MP1": 0.03, "NLOC": 0.3, "NTMP": 1.0},
}
# The trigger's features decide. The context's are smoothed more, so that they only tip the scale.
# Types with few values are shared by chance all the time, and need the most.
_DEFAULTS = {
    "ET": 1e-6,
    "WNS WNS_ALL HVS": 1e-4,
    "HL HV": 1e-3,
    "HW LHL RHL RHE FR": 1e-2,
    "MP1": 0.03,
    "ARG AH WSA": 0.1,
    "MP0 NLOC": 0.3,
    "WNL PC PCA": 30.0,
    "FEA": 100.0,
    "CF": 300.0,
}
_OTHERS = 1.0
# A shared trigger is evidence of about 15 nats, so only a tiny λ lets a dependency overrule it.
_DECIDING_CHILDREN = {"SPK": 1e-10, "SAID": 1e-10}
_OTHER_CHILDREN = 0.1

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


def choose_dependency_smoothing(children: Iterable[str], smoothing: Smoothing) -> dict[str, float]:
    """Return the λ of each type that depends on another."""
    if smoothing is not None and not isinstance(smoothing, Mapping):
        return dict.fromkeys(children, smoothing)
    table = _DECIDING_CHILDREN | _by_type(smoothing or {})
    return {child: table.get(child, _OTHER_CHILDREN) for child in children}


def _by_type(table: Mapping[str, float]) -> dict[str, float]:
    """Return the table with its presets expanded into feature types.

    The narrower key wins, whatever their order: saving a config sorts them.
    """
    widest_first = sorted(table, key=lambda key: (-len(expand(key)), key))
    return {name: table[key] for key in widest_first for name in expand(key)}
