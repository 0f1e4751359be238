"""The words that tell how a time bears on an event. Verbs and nouns are lemmas."""

from ..words.flat import word_set

# Relations of the parse.
SUBJECTS = ("nsubj", "nsubjpass")

# Around a time expression.
BEFORE_A_DATE = word_set(
    "in on since until till by from to through during between before after for of around and or "
    "effective throughout"
)
DETERMINERS = word_set("the a an its his her their our 's this that")
BEFORE_NO_DATE = word_set(
    "every each any per fiscal financial copyright \xa9 black super cyber usa good bloody "
    "flight route room no section act"
)
NEWSPAPERS = word_set("times telegraph mirror mail express herald post independent show programme")
TRADE = word_set("pct percent % profit profits earnings sales revenue revenues economy gdp growth")
COMPARING = word_set("against compared vs vs. versus than")
# The year in "the 1988 budget" is what the budget is for.
ABOUT_A_TIME = word_set(
    "budget forecast estimate target plan outlook projection prediction contract guidance goal "
    "report result figure statistic datum data bid campaign quota program programme deadline "
    "anniversary candidate candidacy nomination expectation"
)

REPORTING = word_set(
    "say tell announce report state add confirm write note claim explain warn deny reveal "
    "disclose allege insist acknowledge admit argue tweet declare estimate predict forecast "
    "believe think show indicate suggest comment accord ask recall testify"
)
# A time after these belongs to what is arranged or put off.
ARRANGING = word_set("schedule set plan slate expect due fix call arrange book reschedule")
DELAYING = word_set("postpone delay adjourn defer reschedule move put push")
# The infinitive after these shares their time.
ACHIEVING = word_set(
    "try attempt manage begin start continue fail force help happen appear seem able unable "
    "refuse use proceed"
)
# The infinitive after these lies ahead, whatever their own tense.
INTENDING = ARRANGING | word_set(
    "agree intend aim hope promise pledge vow propose threaten likely ready poise be"
)
# In the past tense, these may tell of something that has been done since.
WISHING = word_set(
    "want offer decide prepare seek order ask urge invite summon go need wish require"
)
# With these, the present tense speaks of a timetable: "the trial begins on Monday".
TIMETABLED = word_set(
    "be begin start open close end expire resume meet vote go take leave arrive return face play "
    "hold host visit travel come run pay mature"
)
ARRANGED_EVENTS = word_set(
    "meeting election vote ballot referendum hearing trial talk summit conference session "
    "negotiation visit trip funeral service vigil ceremony match game final race debate auction "
    "tender launch opening rally strike protest march sentencing arraignment appearance autopsy "
    "delivery shipment payment completion closing speech concert festival primary poll deadline"
)
LOOKING_AHEAD = word_set("ahead before for until pending toward towards")

# Something happens, and its subject is the happening.
OCCURRING = word_set("happen occur erupt unfold")
PHRASES_OF_OCCURRING = frozenset([("take", "place"), ("break", "out"), ("go", "off")])
# Their object takes place when they do.
PERFORMING = word_set("hold launch carry conduct stage make commit give deliver issue sign reach")
ACTS = word_set(
    "agreement accord deal treaty pact ruling decision verdict order statement announcement "
    "warning offer bid arrest investment purchase acquisition test search operation suicide"
)
MISHAPS = (
    word_set("shoot shooting shot gunfire gunshot shootout gunfight gun"),
    word_set("stab stabbing"),
    word_set("attack assault raid ambush airstrike"),
    word_set("explode explosion blast bomb bombing detonate"),
    word_set("crash collide collision accident wreck derail derailment"),
    word_set("earthquake quake tremor aftershock"),
    word_set("fire blaze"),
    word_set("landslide mudslide avalanche"),
    word_set("sink sinking capsize"),
    word_set("rob robbery"),
    word_set("tornado"),
    word_set("flood flooding"),
    word_set("eruption"),
    word_set("stampede"),
    word_set("clash fight brawl altercation"),
)
ANY_MISHAP = word_set("incident tragedy homicide murder killing slaying massacre")
MISHAP = ANY_MISHAP.union(*MISHAPS)
HARMING = word_set("kill wound injure hurt strike hit graze damage destroy slay jolt shake")
HARM = HARMING | word_set(
    "die dead death injury leave suffer sustain cause claim sweep rock rip engulf"
)
# Help comes on the day.
RESPONDING = word_set("respond dispatch call arrive")
RESPONDERS = word_set(
    "police officer deputy trooper firefighter crew paramedic ambulance authority"
)

LASTING = word_set("war conflict violence insurgency unrest epidemic pandemic disease virus famine")
NOT_IN_HEADLINES = word_set("the was were said has have had")
# These set a mention apart from the event that it would take its time from.
OTHER_TIME = word_set(
    "later earlier previously subsequently eventually once formerly recently since already "
    "often never ever always again before ago afterwards twice"
)
OTHER_EVENT = word_set(
    "another other previous earlier prior similar separate unrelated recent last past former "
    "second third next future such many several most any every each no original worst deadliest"
)
