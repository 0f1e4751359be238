import numpy as np
from numpy.typing import NDArray

def sample_buffet(
    features: NDArray[np.intc],
    *,
    alpha: float,
    stay: float,
    leave: float,
    bit_generator: np.random.BitGenerator,
) -> NDArray[np.bool_]: ...
