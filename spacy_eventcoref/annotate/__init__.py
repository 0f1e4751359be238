"""From a Doc to its mentions, and what each of them says."""
