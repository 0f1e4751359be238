"""Coreference over plain records. Nothing in here sees a Doc or a document's id."""
