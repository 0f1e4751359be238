"""Kinds of event noun and of verb that the rules treat alike, by lemma."""

from .effects import word_set

# Acts of words, and long processes. One that is rejected, weighed or broken off has still happened.
STANDING_NOUNS = word_set(
    """accord accusation agreement allegation amendment appeal application approach attempt bid
    call campaign ceasefire charge claim complaint contract demand discussion effort estimate
    forecast guidance idea inquiry investigation lawsuit motion negotiation nomination offer option
    order pact plan pledge plot policy pressure probe program programme promise proposal
    recommendation report request rumor rumour speculation statement suggestion suit talk threat
    treaty truce warning"""
)
# Events that are spoken of with "the" before they take place.
UNDERTAKINGS = word_set(
    """acquisition addition appointment auction burial buyback buyout closing closure completion
    construction conversion creation cut debut delivery disposal distribution divestiture dividend
    election elimination establishment evacuation expansion financing flotation formation funeral
    hearing inauguration increase introduction ipo issuance issue launch layoff lease liquidation
    listing meeting merger offering opening payment payout penalty placement privatisation
    privatization purchase recapitalization redemption reduction referendum refinancing release
    removal reorganization repurchase resignation restructuring resumption sale sentencing spinoff
    split summit swap takeover tie-up transaction transfer trial venture visit vote withdrawal"""
)
# "announced a merger" is news of a plan, and "announced the appointment" of a fact.
ANNOUNCED_AFTER = word_set("appointment completion creation formation introduction opening")
ANNOUNCED_BEFORE = (UNDERTAKINGS - ANNOUNCED_AFTER) | word_set("boycott protest strike walkout")
# News of these is nearly always news that they have been declared.
PAYOUTS = word_set("distribution div dividend payout split")
OF_PAYOUTS = word_set("cash income monthly quarterly reverse share special stock")
RECURRING = PAYOUTS | word_set("delivery export flight import payment purchase sale shipment")
# To deny or allege one of these puts in doubt who did it, and not that it was done.
HARMS = word_set(
    """assassinate assassination assault bombing burglary death gun gunshot homicide injure injury
    kill killing manslaughter massacre murder rob robbery shoot shooting slay slaying stab stabbing
    strangle wound"""
)
TOLLS = HARMS | word_set("casualty damage dead die fatality fear harm hurt missing report")
STATISTICS = word_set("export import inflation output production spending trading unemployment")
# A clause that is only planned or possible takes these for granted: "to curb imports".
BACKGROUND = STANDING_NOUNS | HARMS | STATISTICS | word_set("connection detail relation response")

# Nobody decides on these, so "will" before one is a forecast. Changes are so without an object.
CHANGES = word_set(
    """accelerate climb contract decline decrease deteriorate dip double drop ease expand fall gain
    grow halve improve increase jump narrow plunge rally rebound recover rise shrink slip slow soar
    spread stabilise stabilize strengthen surge triple weaken widen worsen"""
)
# Before a noun these are as "higher" is: "expects improved results".
CHANGED = word_set("decreased improved increased lowered reduced")
# These come about by being announced.
PRONOUNCEMENTS = word_set("judgement judgment ruling sentence verdict")
OUTCOMES = word_set(
    """affect average benefit break_even cause collapse damage depend die earn erupt exceed fail
    happen harm hit hurt last lead_to lose need outperform push reach run_out see suffer survive
    top total trigger win"""
)
LEVELS = CHANGES | word_set("average be reach total")
# A firm that "expects to" do one of these gives a forecast, and not its plan.
RESULTS = word_set("achieve generate have incur post realize record report save sell show")
CARRYING_OUT = word_set("close complete conclude consummate effect finalise finalize finish pay")
# Steps of a timetable: one that "is expected" is planned.
MILESTONES = CARRYING_OUT | word_set(
    "begin commence deliver open sign start take_effect take_place"
)
# With a date, the present tense of these is a future.
TIMETABLED = word_set(
    """arrive begin close end expire go leave mature meet open resume start take_effect
    take_place"""
)
# An infinitive after one of these is its purpose, and not its complement.
MEANS = word_set(
    """abandon ban bar block complete finish halt keep leave make resume see send show stop suspend
    use watch"""
)
# As the purpose of a deed, these are done with it: "met to celebrate", "restated to reflect".
FULFILLED = word_set("celebrate commemorate discover find honor honour mark protest reflect")
# Accounts take in only what has taken place.
ACCOUNTING = word_set("adjust exclude include reflect restate")
# "in connection with the attack" takes the attack for granted, whatever it hangs on.
RELATING = word_set("connection involvement relation response role wake")
HOLDING = word_set("begin conduct hold launch open sign stage start")
GIVING_UP = word_set("break_off end give_up lose")
AIMING = word_set("aim design intend mean")
WEIGHING = word_set("consideration discussion negotiation study")
HALTING = word_set("halt suspend")

SAYING = word_set(
    """accord acknowledge add announce argue cite claim confirm describe disclose explain indicate
    insist note quote reiterate report reveal say state stress tell warn write"""
)
FINDING = SAYING | word_set("expect find see show")
DECLARING = word_set("announce call declare set unveil")
ASKING = word_set("ask check determine investigate know say see wonder")
# These answer an offer or a claim that has been made.
ANSWERING = word_set(
    """abandon approve authorise authorize block cancel clear consider deny discuss drop examine
    face foil oppose refuse reject rescind resist revoke scrap shelve study terminate thwart
    turn_down veto vote_down weigh withdraw"""
)
DISMISSING = word_set("defeat deny dismiss refute reject")
DENYING = word_set("denial deny")
ACCUSING = word_set(
    """accusation accuse allegation allege alleged allegedly apparent apparently believe charge
    suspect suspected suspicion think"""
)
FORETELLING = word_set(
    "await defer delay estimate expect forecast postpone predict project projection propose"
)
FORECASTERS = word_set(
    "analyst economist expert forecaster meteorologist observer poll strategist survey"
)

# Words for one event, so that "the sale" can take the status of an earlier "agreed to buy".
_FAMILIES = (
    """acquisition acquire buy buyout combination deal disposal divest divestiture merge merger
    purchase sale sell takeover transaction""",
    "offering issue issuance ipo flotation float listing placement",
    "dividend div distribution payout",
    "meeting meet summit",
    "closure shut shutdown",
    "redemption redeem",
    "repurchase buyback",
    "reduction reduce cut",
    "increase raise hike",
    "construction build",
    "expansion expand",
    "restructuring restructure reorganization reorganize",
    "withdrawal withdraw",
    "strike walkout stoppage",
)
FAMILY = {word: text.split()[0] for text in _FAMILIES for word in text.split()}
