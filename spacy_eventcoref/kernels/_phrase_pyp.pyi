import numpy as np
from numpy.typing import NDArray

_Ids = NDArray[np.intc]
_Table = NDArray[np.float64]

class Sampler:
    def __init__(
        self,
        phrases: _Ids,
        contexts: _Ids,
        counts: _Ids,
        clamps: _Ids,
        first_tags: _Ids,
        words: _Ids,
        vocabulary_sizes: _Ids,
        *,
        n_tags: int,
        phrase_prior: tuple[float, float],
        context_prior: tuple[float, float],
        smoothing: float,
        bit_generator: np.random.BitGenerator,
    ) -> None: ...
    def sweep(self) -> float: ...
    def current_tags(self) -> _Ids: ...
    def predictions(self) -> tuple[_Table, _Table, _Table, _Table]: ...
