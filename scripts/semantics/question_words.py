"""The verbs and prepositions that decide which PropBank role a question asks for."""

from spacy_eventcoref.annotate.words.flat import word_set

# Without an object, their subject is ARG1: "who died?"
UNACCUSATIVE = word_set(
    "accumulate age appear arrive burst capsize collapse crash decay decline decrease derail "
    "deteriorate die disappear drown erode erupt evolve explode fall flow grow increase leak melt "
    "mutate occur overflow peak plunge rebound recover rise sink slump spill spread starve surge"
)
# Their subject is ARG1 if it is a thing, and may be either if it is a person.
ALTERNATING = word_set(
    "accelerate advance begin break burn change close continue develop drop end escalate expand "
    "fail finish improve intensify land merge move open progress return rotate shift slow spin "
    "start stop transform turn vary vibrate"
)
# Their subject need not be ARG0, nor their object ARG1.
IRREGULAR = word_set(
    "amount ascend associate benefit border combine compare concern connect contrast correspond "
    "cost cover depend descend differ divorce equal fill link marry originate place range relate "
    "remain resemble rest result stand stay surround team total transition trend unite value weigh"
)
# Their subject is ARG0, and their object may be a recipient: "who was paid?"
ADDRESSING = word_set(
    "advise aid answer ask assist assure award bill call charge command compensate employ feed "
    "fine grant help instruct lecture name notify offer order pay permit promise question remind "
    "serve supply tax teach tell term title train warn"
)
# The preposition's object is ARG1: "what did someone bid for?"
PREPOSITIONAL = frozenset(
    (verb, preposition)
    for preposition, verbs in {
        "about": "complain speak talk",
        "against": "campaign fight protest rebel revolt",
        "for": "apply bid call campaign care hope hunt plan search vote wait",
        "in": "believe intervene participate",
        "on": "agree comment decide report vote work",
        "to": "agree attempt decide object plan promise propose react refuse respond threaten",
    }.items()
    for verb in verbs.split()
)
