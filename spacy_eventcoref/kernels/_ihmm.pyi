import numpy as np
from numpy.typing import NDArray

def sample_chain(
    features: NDArray[np.intc],
    doc_starts: NDArray[np.intc],
    known: NDArray[np.intc],
    smoothing: float,
    total_smoothing: float,
    *,
    block: int,
    alpha: float,
    gamma: float,
    alpha_prior: tuple[float, float] | None,
    gamma_prior: tuple[float, float] | None,
    burn_in: int,
    samples: int,
    thinning: int,
    bit_generator: np.random.BitGenerator,
) -> tuple[NDArray[np.intc], NDArray[np.float64]]: ...
