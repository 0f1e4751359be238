"""Stories: which documents tell of one happening, what it is, and what each of them adds."""
