import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

def sparse_products(
    left: csr_array, right: csr_array, a: NDArray[np.intc], b: NDArray[np.intc]
) -> NDArray[np.float32]: ...
def nearest_rows(queries: csr_array, index: csr_array, count: int) -> NDArray[np.intc]: ...
def forest_scores(
    rows: NDArray[np.float32],
    features: NDArray[np.intc],
    thresholds: NDArray[np.float32],
    values: NDArray[np.float32],
) -> NDArray[np.float32]: ...
