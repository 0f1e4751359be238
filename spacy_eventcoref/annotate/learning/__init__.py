"""What the learned parts share: hashed keys, Thinc layers and saved weights."""
