"""Documents through a pipeline: in one process, in several, on a cluster, or as a stream."""
