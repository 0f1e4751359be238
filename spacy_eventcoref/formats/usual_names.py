"""What news services and scraping tools call the fields of a document.

Names are in lower case, without spaces and punctuation. docs/formats.md lists them as written.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _ranks(*tiers: str, then: str = "") -> dict[str, int]:
    """Return each name's rank. The names of a tier share one, and those of `then` have one each."""
    tiers += tuple(then.split())
    return {name: rank for rank, tier in enumerate(tiers) for name in tier.split()}


RANKS = {
    "text": _ranks(
        # Beside these, a post's "text" is cut short.
        "extendedtweetfulltext notetweettext",
        "text body content contents fulltext maintext bodytext articletext articlebody",
        "storytext",
        "contenttext articlecontent fullcontent rawcontent selftext tweettext",
        "article story document message",
        then="tweet rawtext textcontent contenthtml bodyhtml articlehtml blocksbody",
    ),
    "id": _ranks(
        # A program in JavaScript rounds a post's numeric id.
        "idstr",
        "id",
        "docid documentid articleid",
        "identifier uuid guid",
        then="storiesid tweetid statusid uri",
    ),
    "date": _ranks(
        "date",
        "published publishedat publishedon publisheddate publishdate pubdate publicationdate "
        "datepublished",
        "datepublish",
        "webpublicationdate",
        "datetime timestamp created createdat",
        then="firstpublicationdate publicationdatetime publishedtime publishtime timepublished "
        "publishedutc articledate postedat dateposted dateoriginal createdutc createddate "
        "datecreated isodate seendate",
    ),
    "title": _ranks(then="title headline webtitle articletitle headlinetext headlines heading"),
    "description": _ranks(
        then="leadparagraph description summary abstract metadescription excerpt snippet "
        "standfirst trailtext teaser"
    ),
}
# Names that mean the text only at the top of an object, where no better one is.
VAGUE_TEXT_NAMES = _words("article story document message tweet")
# An object with one of these keys stands for one value, as {"rendered": "..."} does.
VALUE_KEYS = _words("main rendered basic value text date oid original")
# Objects that describe their document.
ABOUT_THE_DOCUMENT = _words("fields meta metadata")
# Objects and arrays about other things, whose texts and dates are not a document's.
ASIDES = _words(
    "author authors blocks byline card categories comments elements enclosure enclosures entities "
    "error errors extendedentities facets feed image images includes keywords links media mentions "
    "multimedia paragraphs place publisher query quotedstatus quotedtweet references "
    "referencedtweets related replies request retweetedstatus retweetedtweet section source tags "
    "thumbnail user users video videos"
)
# Arrays that hold the documents of a service's answer, even if it found none.
RESULT_KEYS = _words(
    "articles data docs documents entries feed hits items news posts results statuses stories "
    "tweets"
)
# In an object with one of these, "mentions" are accounts.
POST_KEYS = _words("hashtags reblogscount retweetcount retweetscount")
# What a service puts in place of a text that it withholds.
PLACEHOLDERS = frozenset(
    ("[removed]", "[deleted]", "only available in paid plans", "not available.", "none available.")
)
