import numpy as np
from numpy.typing import NDArray

def find_consensus(
    samples: NDArray[np.intc], known: NDArray[np.intc], threshold: float
) -> tuple[NDArray[np.intc], NDArray[np.float64]]: ...
