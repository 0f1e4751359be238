import numpy as np
from numpy.typing import NDArray

def solve_groups(
    posteriors: NDArray[np.float32],
    counts: NDArray[np.float64],
    clamps: NDArray[np.intc],
    members: NDArray[np.intc],
    starts: NDArray[np.intc],
    multipliers: NDArray[np.float64],
    other_rows: NDArray[np.intc],
    other_multipliers: NDArray[np.float64],
    *,
    sigma: float,
    by_gradient: bool,
    tolerance: float,
    max_steps: int,
) -> float: ...
def apply_multipliers(
    posteriors: NDArray[np.float32],
    counts: NDArray[np.float64],
    rows: NDArray[np.intc],
    multipliers: NDArray[np.float64],
    other_rows: NDArray[np.intc],
    other_multipliers: NDArray[np.float64],
) -> tuple[float, float]: ...
def sum_maxima(
    posteriors: NDArray[np.float32], members: NDArray[np.intc], starts: NDArray[np.intc]
) -> float: ...
