"""The word lists of titles."""

from ..quantities.cues import MOVES
from ..status.effects import ENTAILS, PRESUPPOSES
from ..status.governors import OVER_CLAUSES, OVER_NOUNS, OVER_VERBS
from ..status.kinds import UNDERTAKINGS
from ..words.flat import word_set

SUBJECTS = ("nsubj", "nsubjpass")
ARTICLES = word_set("a an the")
# These lose their sense, or turn it round, without their article: "a few", "the same".
WITH_ARTICLE = word_set(
    """bit couple dozen few fifth former half handful hundred latter little lot million number
    quarter rest same third thousand total variety"""
)
PRONOUNS = word_set("he her him i it me she them they us we you")
POINTERS = word_set("that these this those there")
RELATIVES = word_set("that which who whom")
QUESTION_WORDS = word_set("how what whatever when where whether which who whoever whom whose why")
PLURALS = word_set("both few i many people police several these they those we you")
# What is said of these holds only with all that restricts them.
SWEEPING = word_set(
    """all any anybody anyone anything each every everybody everyone everything few first last least
    most neither no nobody none nothing one ones only something thing things those"""
)
NEGATIONS = word_set("barely hardly n't neither never no nobody none nor not nothing rarely")
DENYING = word_set("deny dismiss dispute doubt fail refuse reject")

DATES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december jan feb mar apr jun jul aug sep sept oct
    nov dec today yesterday tomorrow tonight a.m p.m am pm gmt utc est edt o'clock noon midnight
    morning afternoon evening night weekend christmas thanksgiving eve spring summer autumn winter
    ago earlier"""
)
PERIODS = word_set("century date day decade hour minute moment month period quarter time week year")
TIME_PARTS = word_set("beginning calendar end fiscal half middle start")
# Adverbs that tie a clause to its time or its neighbours.
LOOSE_ADVERBS = word_set(
    """accordingly actually additionally afterward afterwards ago already also anyway consequently
    currently earlier early eventually finally furthermore here however immediately indeed instead
    just last late later meanwhile moreover nevertheless next now overnight presently recently
    respectively separately shortly since so soon subsequently then thereafter thereby therefore
    thus today too ultimately well when whenever where while yesterday"""
)
HEDGES = word_set(
    """allegedly apparently likely maybe perhaps possibly potentially presumably probably
    purportedly reportedly supposedly"""
)
# Adverbs that change the truth wherever in the clause they stand.
LIMITERS = HEDGES | word_set("almost nearly normally often only sometimes typically usually")

MAIN_PREPOSITIONS = word_set("about against as at between by for from into on over to with")
LOOSE_PREPOSITIONS = word_set(
    """according after amid because before besides compared despite due during following given
    including like since unlike until upon versus vs while"""
)
# "Profit before tax" is not "profit".
LIMITING_PREPOSITIONS = word_set("except excluding into of per than without")
# "Up from last year's level" needs its year.
AGAINST_A_BASE = word_set("above against below from over than with")
PLACING = word_set("across at in near off outside")
# Nouns that are not whole without the phrase that follows.
RELATIONAL = word_set(
    """access attention cent change control cut decline decrease difference drop effect fall growth
    impact increase interest part pct percent place pressure reduction rise role share stake way"""
)
# Nouns that a clause completes: "a plan to sell".
OPEN_NOUNS = word_set(
    """ability accord agreement application approval attempt authority bid campaign chance
    commitment contract deal decision effort failure intent intention move need offer opportunity
    option order pact permission plan pledge power principle promise proposal reason refusal request
    right talk threat trouble vote way"""
)
NO_OBJECTS = PERIODS | word_set("place reason way")

SAYING = word_set("add announce comment continue explain note report say state tell write")
# Verbs that are not whole without their clause or object.
TRANSITIVE = SAYING - {"continue", "comment"} | word_set(
    """allow ask be become believe bring call cause claim confirm consider decide describe do expect
    feel find get give have hear hold hope include indicate intend involve keep know let make mean
    need plan provide put receive require see seem send show suggest take tend think try use want"""
)
# "Agrees to buy" and "to buy" are the same news.
COMMITTING = word_set("agree decide go intend plan schedule set slate")
# After these, "to leave" is the whole of the news about leaving.
ACHIEVING = word_set("manage")
# A participle of these tells what the whole clause before it does.
RESULTING = word_set(
    """accord allow bring cause compare enable end follow force give include indicate leave make
    mark mean prompt raise reflect represent result send spark suggest trigger"""
)
# Without an object, their past form in a headline is a passive: "Man shot in Memphis".
HARMING = word_set(
    """accuse arrest charge convict detain hospitalize hurt identify indict injure jail kill murder
    name sentence shoot stab wound"""
)
SEQUENCING = word_set("after before by while")
CONDITIONS = word_set("if unless until whether")
OPEN_MODALS = word_set("ca can could may might must ought should")
MAYBE = word_set("could may might")
FUTURE_MODALS = word_set("'ll shall will wo would")
SPELT_OUT = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have", "'re": "are"}
SPELT_OUT |= {"'m": "am"}

# Modifiers that give a noun's status themselves.
STATUS_WORDS = word_set(
    """alleged anticipated any apparent attempted estimated expected failed forthcoming future
    likely next no pending planned possible potential probable projected proposed prospective
    reported    scheduled suspected threatened upcoming"""
)
ALLEGING = word_set(
    "accusation accuse allegation allege believe charge claim contend deny indict suspect"
)
# Words that show a reader that an event has not simply happened.
UNSETTLING = (NEGATIONS | HEDGES | CONDITIONS | STATUS_WORDS | word_set("please without")).union(
    word
    for table in (OVER_CLAUSES, OVER_NOUNS, OVER_VERBS)
    for word, effect in table.items()
    if effect not in (ENTAILS, PRESUPPOSES) and word not in ("have", "about")
)
# Nouns that read well as the act of a party: "Norvik's takeover".
DEEDS = word_set(
    """acquisition agreement announcement appeal application approval attempt bid borrowing buyback
    call campaign claim comment complaint decision departure div dividend earning effort expansion
    export filing forecast import income investment issue lawsuit loss move offer offering output
    payment payout placement plan plea production profit proposal purchase redemption refusal
    remark report repurchase request resignation restructuring retirement revenue ruling sale speech
    split statement suit takeover testimony venture victory visit warning withdrawal"""
)
# Nouns that read well with "of" and the party affected.
FATES = word_set(
    """acquisition appointment arraignment arrest assassination buyout conviction death dismissal
    killing murder purchase sale shooting takeover trial"""
)
JOINT_DEEDS = {"merger": "of", "talk": "between", "negotiation": "between", "agreement": "between"}

ABBREVIATIONS = {
    "avg": "average",
    "bln": "billion",
    "ct": "cent",
    "cts": "cents",
    "div": "dividend",
    "dlr": "dollar",
    "dlrs": "dollars",
    "mln": "million",
    "mths": "months",
    "pct": "percent",
    "qtly": "quarterly",
    "qtr": "quarter",
    "qtrly": "quarterly",
    "revs": "revenues",
    "shr": "share",
    "shrs": "shares",
}
# Longer verbs that double their last letter.
DOUBLING = word_set(
    """acquit admit begin commit compel control deter emit equip expel forbid forget incur kidnap
    occur offset omit patrol permit prefer propel quit rebel refer regret submit transfer transmit
    upset"""
)
# The endings of adjectives that keep their capital: "Brazilian", "Swiss".
NATIONAL = ("an", "ese", "ish", "i", "iss", "ench", "utch", "eek", "iet", "ine", "ab", "amic")
INTRANSITIVE = word_set(
    """appear arrive collapse come crash die drive escape explode fall flee go happen leave live
    meet occur resign respond retire return rise run sit stand stay stop survive turn wait walk
    work"""
)
REPORTING = SAYING | word_set(
    """acknowledge admit allege argue believe claim confirm estimate indicate insist predict recall
    show suggest testify warn"""
)
SPEAKERS = word_set("i me my our us we you your")
AGREEMENTS = word_set("accord agreement deal pact plan")
SIGNING = word_set("announce reach sign")
SUMS = word_set("bid charge contract distribution div dividend fine loan offer payment payout")
IDLE_OPENERS = word_set("another such that these this those")
# Nouns that are an event only with the word before them.
IDIOMS = frozenset(
    {
        *("in custody", "in effect", "into custody", "into effect", "on fire", "on trial"),
        *("catch fire", "open fire", "return fire", "take effect", "take part", "take place"),
        *("in condition", "under way", "under investigation", "under arrest", "at large"),
    }
)
PLANNABLE = (DEEDS | FATES | UNDERTAKINGS) - word_set(
    "agreement approval call effort plan proposal"
)
COMPARING = word_set("few fewer less many more most much other own same several")
BEFORE_ARTICLES = word_set(
    "about all almost both double even half just nearly not only quite such than times twice"
)
# What stands in a clause under one of these is so, as far as the text knows.
ASSERTING = REPORTING - word_set(
    "allege argue believe claim estimate predict suggest warn"
) | word_set(
    """advise agree conclude determine disclose discover emphasize find hear inform know learn mean
    notice notify observe point quote realise realize reiterate remember reveal rule see stress"""
)
SUPPOSING = word_set("if unless whenever wherever whether")
# After these, "if" asks or concedes, and sets no condition.
BEFORE_IF = word_set("as ask check clear determine even know see sure unclear unknown wonder")
ASIDES = word_set("after although as because before since though when while")
ENABLING = word_set("enable encourage force order permit persuade prompt urge")
WITHOUT_OBJECT = (MOVES | COMMITTING | SAYING).union(
    word_set("appeal attempt begin fail manage offer plead promise refuse start threaten try vote")
)
# "Provides the army" is not "provides the army with boots".
FURNISHING = word_set("charge compare credit equip present provide replace supply")
PORTIONS = word_set("all half lot most none number some")
# Alone, these say nothing: "comes" is not "comes after two attacks".
EMPTY_ALONE = word_set("appear come get go lead look remain result seem stand")
DANGLING = word_set("a an and as at by effective for from into its of or than that the their with")
