import numpy as np
from numpy.typing import NDArray

def sample_chain(
    values: NDArray[np.intc],
    doc_starts: NDArray[np.intc],
    known: NDArray[np.intc],
    smoothing: NDArray[np.float64],
    vocabulary_sizes: NDArray[np.float64],
    counters: NDArray[np.intc],
    masses: NDArray[np.float64],
    *,
    alpha: float,
    gamma: float,
    alpha_prior: tuple[float, float] | None,
    gamma_prior: tuple[float, float] | None,
    burn_in: int,
    samples: int,
    thinning: int,
    bit_generator: np.random.BitGenerator,
) -> tuple[NDArray[np.intc], NDArray[np.float64]]: ...
