import numpy as np
from numpy.typing import NDArray

def fill_posteriors(
    table: NDArray[np.float64],
    rows: NDArray[np.intc],
    counts: NDArray[np.float64],
    clamps: NDArray[np.intc],
    posteriors: NDArray[np.float32],
) -> float: ...
def add_counts(
    posteriors: NDArray[np.float32],
    counts: NDArray[np.float64],
    rows: NDArray[np.intc],
    table: NDArray[np.float64],
) -> None: ...
def normalise_rows(table: NDArray[np.float64], smoothing: float) -> None: ...
