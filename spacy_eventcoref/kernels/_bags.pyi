import numpy as np
from numpy.typing import NDArray

def join_runs(
    starts: NDArray[np.intc],
    ends: NDArray[np.intc],
    numbers: NDArray[np.intc],
    weights: NDArray[np.float32],
    keys: NDArray[np.uint64],
) -> tuple[NDArray[np.intc], NDArray[np.float32], NDArray[np.uint64]]: ...
def look_up_vectors(
    keys: NDArray[np.uint64], known: NDArray[np.uint64], table: NDArray[np.int8], width: int
) -> NDArray[np.float32]: ...
def run_products(
    own_terms: NDArray[np.uint32],
    own_weights: NDArray[np.float32],
    terms: NDArray[np.uint32],
    weights: NDArray[np.float32],
    lengths: NDArray[np.int64],
) -> NDArray[np.float64]: ...
