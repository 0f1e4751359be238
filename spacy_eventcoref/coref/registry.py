"""The built-in models under their registered names, with defaults tuned on ECB+ train and dev."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, cast

from spacy.util import registry
from thinc.api import ConfigValidationError

from ..errors import EventCorefError
from ..feature_types import expand
from .baselines import SameValue
from .bayesian.dependencies import parse_dependencies
from .bayesian.hdp import HDP
from .bayesian.ifhmm import IFHMM
from .bayesian.sampling import Sampler, validate
from .bayesian.selection import Selection
from .bayesian.smoothing import (
    FACT_SMOOTHING,
    FLAT_FEATURES,
    Smoothing,
    choose_dependency_smoothing,
    choose_smoothing,
)
from .model import CorefModel

Factory = Callable[..., CorefModel]
MODELS = {
    "links": "spacy_eventcoref.Links.v1",
    "hdp-flat": "spacy_eventcoref.HDPFlat.v2",
    "hdp-struct": "spacy_eventcoref.HDPStruct.v2",
    "ifhmm-ihmm": "spacy_eventcoref.IFHMM.v2",
    "hdp-1f": "spacy_eventcoref.HDP1f.v1",
    "lemma": "spacy_eventcoref.SameLemma.v1",
    "eclass": "spacy_eventcoref.SameClass.v1",
    "syn": "spacy_eventcoref.SameSynonyms.v1",
}
# By registered name, the short name of each built-in model, in its first version and its latest.
SHORT_NAMES = {
    registered: name
    for name, latest in MODELS.items()
    for registered in (f"{latest.rpartition('.')[0]}.v1", latest)
}
_STRUCT_FEATURES = (*FLAT_FEATURES, "FR")
# A sweep over 132 feature types is dear, and the posterior is so sharp that few are needed.
_IFHMM_SAMPLER = {"burn_in": 10, "samples": 10, "thinning": 1}
_WITH_COHESION: dict[str, Any] = {"alpha_prime": 700.0, "stay_prior": [100, 1], "smoothing": 0.01}


def find_model(name: str, settings: Mapping[str, Any] | None = None) -> CorefModel:
    """Return a model by its short or registered name, with defaults for the settings not given."""
    registered = MODELS.get(name, name)
    if not registry.has("misc", registered):
        raise EventCorefError(f"There is no model '{name}'. Choose one of {', '.join(MODELS)}.")
    block = {**(settings or {}), "@misc": registered}
    try:
        model: CorefModel = registry.resolve({"model": block})["model"]
    except ConfigValidationError:
        signature = inspect.signature(registry.get("misc", registered))
        raise EventCorefError(
            f"{name} cannot take the settings {dict(settings or {})}. "
            f"It has {'; '.join(map(str, signature.parameters.values())) or 'none'}."
        ) from None
    return model


def describe_model(model: CorefModel) -> tuple[str, dict[str, Any]]:
    """Return a built-in model's registered name, and the settings that are not its defaults.

    Any other model goes by the name of its class.
    """
    return getattr(model, "_origin", (type(model).__qualname__, {}))


def _built_in(name: str, version: int = 1) -> Callable[[Factory], Factory]:
    """Have a factory's models remember how they were made. setup.cfg registers the factories."""

    registered = f"{MODELS[name].rpartition('.')[0]}.v{version}"

    def decorate(factory: Factory) -> Factory:
        parameters = inspect.signature(factory).parameters

        @wraps(factory)
        def make(*arguments: Any, **keywords: Any) -> CorefModel:
            model = factory(*arguments, **keywords)
            given = dict(zip(parameters, arguments, strict=False)) | keywords
            settings = {k: value for k, value in given.items() if value != parameters[k].default}
            # Most models are frozen dataclasses.
            object.__setattr__(model, "_origin", (registered, settings))
            return model

        return make

    return decorate


@_built_in("links")
def make_links(threshold: float | None = None, weights: str | None = None) -> CorefModel:
    # Imported late, since it is large and the other models do without it.
    from .links.linkage import DEFAULT_THRESHOLD
    from .links.model import Links

    path = None if weights is None else Path(weights)
    return Links(DEFAULT_THRESHOLD if threshold is None else threshold, path)


@_built_in("hdp-flat")
def make_hdp_flat(
    smoothing: float | dict[str, float] | None = None,
    sampler: dict | None = None,
    features: str | list[str] | None = None,
) -> CorefModel:
    return HDP(choose_smoothing(features, smoothing, FLAT_FEATURES), validate(Sampler, sampler))


@_built_in("hdp-struct")
def make_hdp_struct(
    features: str | list[str] | None = None,
    smoothing: float | dict[str, float] | None = None,
    dependencies: str | list[str] = "HL -> FR -> FEA",
    dependency_smoothing: float = 0.1,
    sampler: dict | None = None,
) -> CorefModel:
    return HDP(
        choose_smoothing(features, smoothing, _STRUCT_FEATURES),
        validate(Sampler, sampler),
        parse_dependencies(dependencies),
        dependency_smoothing,
    )


@_built_in("ifhmm-ihmm")
def make_ifhmm_ihmm(
    features: str | list[str] = "full",
    scheme: str = "unfiltered",
    alpha_prime: float = 100_000.0,
    stay_prior: list[float] | None = None,
    smoothing: float = 0.3,
    sampler: dict | None = None,
) -> CorefModel:
    selection: dict[str, Any] = {"scheme": scheme, "alpha_prime": alpha_prime}
    if stay_prior is not None:
        selection["stay_prior"] = stay_prior
    return IFHMM(
        expand(features),
        validate(Selection, selection),
        smoothing,
        validate(Sampler, _IFHMM_SAMPLER | (sampler or {})),
    )


def _smoothing_v2(
    features: str | list[str] | None, smoothing: Smoothing, default: dict[str, float]
) -> dict[str, float]:
    if features is None and smoothing is None:
        return dict(default)
    return choose_smoothing(features, smoothing, list(default))


@_built_in("hdp-flat", 2)
def make_hdp_flat_v2(
    smoothing: float | dict[str, float] | None = None,
    sampler: dict | None = None,
    features: str | list[str] | None = None,
) -> CorefModel:
    return HDP(_smoothing_v2(features, smoothing, FACT_SMOOTHING), validate(Sampler, sampler))


@_built_in("hdp-struct", 2)
def make_hdp_struct_v2(
    features: str | list[str] | None = None,
    smoothing: float | dict[str, float] | None = None,
    dependencies: str | list[str] | None = None,
    dependency_smoothing: float | dict[str, float] | None = None,
    sampler: dict | None = None,
) -> CorefModel:
    by_type = _smoothing_v2(features, smoothing, FACT_SMOOTHING | {"FR": 0.1})
    if dependencies is None:
        dependencies = ["HL -> FR -> FEA", *["ET -> SPK", "ET -> SAID"] * ("ET" in by_type)]
    pairs = parse_dependencies(dependencies)
    by_child = choose_dependency_smoothing([pair.child for pair in pairs], dependency_smoothing)
    return HDP(by_type, validate(Sampler, sampler), pairs, by_child)


@_built_in("ifhmm-ihmm", 2)
def make_ifhmm_ihmm_v2(
    features: str | list[str] = "full",
    scheme: str = "unfiltered",
    alpha_prime: float | None = None,
    stay_prior: list[float] | None = None,
    smoothing: float | None = None,
    sampler: dict | None = None,
    min_cohesion: float | None = None,
) -> CorefModel:
    if min_cohesion is None:
        # Cohesion depends on the types: among the lexical ones alone, even a lemma has little.
        min_cohesion = 0.3 if set(expand(features)) >= set(expand("full")) else 0.0
    given = {"alpha_prime": alpha_prime, "stay_prior": stay_prior, "smoothing": smoothing}
    settings = _WITH_COHESION if min_cohesion else {}
    settings = settings | {name: value for name, value in given.items() if value is not None}
    first_version = cast(IFHMM, make_ifhmm_ihmm(features, scheme, sampler=sampler, **settings))
    return replace(first_version, min_cohesion=min_cohesion)


@_built_in("hdp-1f")
def make_hdp_1f(
    feature: str = "HL", smoothing: float = 1e-4, sampler: dict | None = None
) -> CorefModel:
    return HDP({feature: smoothing}, validate(Sampler, sampler))


@_built_in("lemma")
def make_same_lemma(feature: str = "HL") -> CorefModel:
    return SameValue(feature)


@_built_in("eclass")
def make_same_class() -> CorefModel:
    return SameValue("EC")


@_built_in("syn")
def make_same_synonyms(feature: str = "WNS") -> CorefModel:
    return SameValue(feature)
