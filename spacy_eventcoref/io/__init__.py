"""Opening, decoding and writing files, and the limits on them."""
