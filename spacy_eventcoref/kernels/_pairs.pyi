import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

def sparse_products(
    left: csr_array, right: csr_array, a: NDArray[np.intc], b: NDArray[np.intc], absent: float = 0
) -> NDArray[np.float32]: ...
def dense_products(
    vectors: NDArray[np.float32], a: NDArray[np.intc], b: NDArray[np.intc]
) -> NDArray[np.float32]: ...
def heaviest_products(
    left: csr_array, right: csr_array, count: int
) -> tuple[NDArray[np.float32], NDArray[np.intc], NDArray[np.intc]]: ...
def normalise_rows(values: NDArray[np.float32], starts: NDArray[np.intc]) -> None: ...
def forest_scores(
    columns: NDArray[np.float32],
    features: NDArray[np.intc],
    thresholds: NDArray[np.float32],
    values: NDArray[np.float32],
) -> NDArray[np.float32]: ...
