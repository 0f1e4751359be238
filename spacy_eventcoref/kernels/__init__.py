"""The compiled kernels. Their source is in cython_ext/."""
