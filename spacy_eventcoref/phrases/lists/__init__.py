"""Growing a list of phrases from a few, by the contexts that they fill in a corpus."""
