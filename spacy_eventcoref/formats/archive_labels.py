"""The labels that archives put before an article's fields, in lower case and without hyphens."""

FIELD_OF_LABEL = {
    **dict.fromkeys(("full text", "text", "body"), "text"),
    **dict.fromkeys(("title", "headline"), "title"),
    **dict.fromkeys(("date", "publication date", "published", "date published"), "date"),
    **dict.fromkeys(("proquest document id", "record number", "accession number", "id"), "id"),
    **dict.fromkeys(("byline", "author", "authors", "author(s)", "by"), "author"),
    **dict.fromkeys(("source", "publication", "publication title", "newspaper"), "source"),
    **dict.fromkeys(("url", "document url", "link"), "url"),
    **dict.fromkeys(("abstract", "highlight", "summary"), "description"),
}
OTHER_LABELS = frozenset(
    """
    business indexing term, city, classification, coden, company, company / organization,
    copyright, correction, correction date, country, country of publication, credit, database,
    dateline, distribution, document feature, document type, doi, edition, first page, geographic,
    graphic, identifier / keyword, illustration, index terms, industry, issn, issue, journal code,
    keywords, language, language of publication, last updated, length, links, load date, location,
    notes, number of pages, organization, page, pages, people, person, place of publication,
    publication info, publication subject, publication type, publication year, publisher, region,
    section, source type, state, subject, ticker, type, volume, word count
    """.replace("\n    ", " ")
    .strip()
    .split(", ")
)
# The field of each code, or "" for one that is not kept or is part of the text.
FACTIVA_CODES = {
    "HD": "title",
    "PD": "date",
    "BY": "author",
    "SN": "source",
    "SE": "section",
    "LA": "language",
    "PUB": "publisher",
    "CO": "company",
    "IN": "industry",
    "NS": "subject",
    "RE": "region",
    **dict.fromkeys(("LP", "TD", "WC", "ET", "SC", "ED", "PG", "VOL", "CY", "CR", "CLM"), ""),
    **dict.fromkeys(("RF", "CT", "ART", "IPC", "IPD", "NGC", "GC", "CX", "AN"), ""),
}
