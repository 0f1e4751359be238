"""When each mention took place, by its time expressions, its tense and the document's date."""
