"""What is known of single words: their heads, base forms and WordNet entries."""
