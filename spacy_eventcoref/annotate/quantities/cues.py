"""The words that say what a figure is. Lists hold base forms unless they say otherwise."""

from ..words.flat import word_set

# Casualties, by the forms in the text.
KILLING = word_set(
    """kill kills killed killing slay slays slain slew slaying murder murders murdered murdering
    massacred assassinated executed beheaded"""
)
DYING = word_set("die dies died dying perish perished perishes drown drowns drowned")
INJURING = word_set(
    "injure injures injured injuring wound wounds wounded wounding hurt hurts hurting"
)
# These kill only when done "fatally", "dead" or "to death".
ASSAULTING = word_set(
    """shoot shoots shot shooting stab stabs stabbed stabbing beat beats beaten beating struck hit
    burned burnt crushed hacked trampled"""
)
STATES = {"dead": "killed", "missing": "missing", "unaccounted": "missing"}
CASUALTY_NOUNS = {
    **dict.fromkeys(("death", "deaths", "fatality", "fatalities"), "killed"),
    **dict.fromkeys(("injury", "injuries"), "injured"),
}
# What may stand between the victims and "killed".
AUXILIARIES = word_set("is are was were be been being has have had got remain remains remained")
LINKS = AUXILIARIES | word_set(
    """also now still later then all both found confirmed reported pronounced declared left feared
    presumed believed known said thought to listed as since so far"""
)
# Corrections to WordNet's nouns for people.
PEOPLE = word_set(
    """people person persons individual individuals men women children others other police policemen
    troops personnel staff crew male males female females teen teens youth youths elderly minor
    minors juvenile juveniles national nationals local locals dead marine marines"""
)
NOT_PEOPLE = word_set("bill deal dog cat bear party area world life hand head one")
PLURALS = word_set("people police personnel staff crew clergy dead")
ONE = word_set("a an another the his her their its my our")
# A noun with one of these gives no toll.
OPEN_ENDED = word_set(
    "several many some dozens scores hundreds thousands multiple numerous few more others other "
    "second third fourth fifth sixth"
)

# Events that cause casualties, and the words that lead to them or away.
HARMS = word_set(
    """accident aftershock airstrike ambush assault attack avalanche battle blast blaze blizzard
    bomb bombard bombardment bombing brawl bushfire capsize clash collapse collide collision crash
    crush cyclone derail derailment detonate disaster earthquake epidemic erupt eruption explode
    explosion fight fighting fire firefight flood flooding gunfight gunfire heatwave hit hurricane
    incident landslide massacre mudslide outbreak overturn pandemic plunge quake raid rampage riot
    robbery shelling shoot shooting shootout sink sinking stab stabbing stampede storm strike
    temblor tornado tragedy tremor tsunami twister typhoon unrest violence war wildfire wreck"""
)
CAUSAL = word_set("in by during when after from following as")
NOT_CAUSAL = word_set("; but while before since separate who")
QUAKES = word_set("earthquake quake tremor temblor aftershock foreshock shock")

# What moves by itself, and what someone moves.
MOVES = word_set(
    """rise fall drop decline climb jump surge soar plunge tumble slump slip slide gain grow growth
    shrink dip ease edge advance rally sink plummet leap swell widen narrow slow accelerate up down
    increase decrease expand contraction improve rebound retreat double triple halve weaken
    strengthen appreciate depreciate appreciation depreciation"""
)
MOVERS = word_set(
    """raise cut lower reduce reduction boost hike lift slash trim revise devalue devaluation
    revalue sweeten bring push"""
)
# Indexes and shares "lose 3 percent", but a firm that "loses $3 million" has a loss.
MOVES_IN_PERCENT = word_set("lose shed add")
BEFORE_LEVELS = word_set(
    """a an record revised adjusted seasonally provisional further average only just another
    previous preliminary upwardly downwardly"""
)
CLAUSE_BREAKS = word_set(
    "; : while but and whereas after although though because compared against versus which when"
)

PURCHASES = word_set("buy purchase acquire acquisition takeover buyout merge merger")
DEALS = PURCHASES | word_set("sell sale bid offer tender divest divestiture repurchase buyback")
# These are priced only near one of DEALS.
TRANSACTIONS = word_set("deal transaction agreement")
GOODS = word_set("stake share company unit business asset firm division stock right")
# A sum "for" or "at" which one of these is done is not the price of a deal named earlier.
SPENDING = word_set(
    """sue ask apply call account provide settle close trade convert convertible exercise
    exercisable redeem insure list quote"""
)
# A sum per share after one of these restates no price.
RESULTS = word_set("gain loss profit earn earning income charge dividend")

# Verbs and nouns that have an amount.
PAYING = word_set(
    """pay lend loan borrow raise fine lose earn spend invest grant receive cost award steal owe
    donate pledge give provide allocate repay refund save seize win inject issue contribute commit
    approve seek demand embezzle collect recover drain offer sell buy purchase repurchase get"""
)
SUMS = word_set(
    """loan credit fine penalty loss profit contract order dividend distribution payout payment
    grant aid investment charge gain settlement award deficit surplus debt issue offering financing
    funding package bailout donation ransom damage reward bond bail writedown writeoff refund
    facility project program programme plan budget lawsuit suit claim fraud earning income sale
    revenue export import spending cost fee tax subsidy provision"""
)
# These take the amount of their object, where that is no mention.
GETTING = PAYING | word_set("declare report post sign obtain secure arrange set impose launch file")
CONTRACTS = word_set("contract order loan grant aid package project investment claim suit lawsuit")

# What has a percentage, and what has a count.
HOLDINGS = word_set("stake interest holding shareholding share")
HOLDING = DEALS | word_set("hold own control take")
BEFORE_STAKES = word_set("of for remaining outstanding over")
RATES = word_set("inflation unemployment return yield tariff tax duty discount dividend")
NOT_COUNTING = word_set(
    """say tell add be have include report see expect show note compare total make represent follow
    involve give take mean remain become locate mention approach need require comprise"""
)
COUNTING_NOUNS = word_set(
    """sale purchase acquisition export import shipment delivery offering issue order arrest
    evacuation release closure layoff recall loss seizure dismissal repurchase"""
)
