"""The built-in models under their registered names, with defaults tuned on ECB+ train and dev."""

from spacy.util import registry

from ..errors import EventCorefError
from .baselines import SameValue
from .hdp import HDP, Sampler
from .model import CorefModel

DEFAULT_MODEL = "hdp-flat"
MODELS = {
    "hdp-flat": "spacy_eventcoref.HDPFlat.v1",
    "hdp-1f": "spacy_eventcoref.HDP1f.v1",
    "lemma": "spacy_eventcoref.SameLemma.v1",
    "eclass": "spacy_eventcoref.SameClass.v1",
    "syn": "spacy_eventcoref.SameSynonyms.v1",
}
# The trigger's features decide. The context's are smoothed more, so that they only tip the scale.
_FLAT_SMOOTHING = {
    **dict.fromkeys(("WNS", "HVS"), 1e-4),
    **dict.fromkeys(("HL", "HV"), 1e-3),
    **dict.fromkeys(("HW", "LHL", "RHL", "RHE"), 1e-2),
}


def find_model(name: str) -> CorefModel:
    """A model with its default settings, by its short or its registered name."""
    registered = MODELS.get(name, name)
    if not registry.has("misc", registered):
        raise EventCorefError(f"There is no model '{name}'. Choose one of {', '.join(MODELS)}.")
    model: CorefModel = registry.get("misc", registered)()
    return model


@registry.misc(MODELS["hdp-flat"])
def make_hdp_flat(
    smoothing: dict[str, float] | None = None, sampler: dict | None = None
) -> CorefModel:
    return HDP(_FLAT_SMOOTHING if smoothing is None else smoothing, Sampler.from_config(sampler))


@registry.misc(MODELS["hdp-1f"])
def make_hdp_1f(
    feature: str = "HL", smoothing: float = 1e-4, sampler: dict | None = None
) -> CorefModel:
    return HDP({feature: smoothing}, Sampler.from_config(sampler))


@registry.misc(MODELS["lemma"])
def make_same_lemma(feature: str = "HL") -> CorefModel:
    return SameValue(feature)


@registry.misc(MODELS["eclass"])
def make_same_class() -> CorefModel:
    return SameValue("EC")


@registry.misc(MODELS["syn"])
def make_same_synonyms(feature: str = "WNS") -> CorefModel:
    return SameValue(feature)
