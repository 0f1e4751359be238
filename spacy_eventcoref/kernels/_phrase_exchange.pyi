import numpy as np
from numpy.typing import NDArray

def exchange_words(
    starts: NDArray[np.intc],
    neighbours: NDArray[np.intc],
    after: NDArray[np.float64],
    before: NDArray[np.float64],
    classes: NDArray[np.intc],
    n_classes: int,
    max_sweeps: int,
) -> None: ...
