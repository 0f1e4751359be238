"""The words around the names of places. Nouns and verbs are base forms."""

from ..words.flat import word_set

_STATES = """Alabama: AL Ala; Alaska: AK; Arizona: AZ Ariz; Arkansas: AR Ark;
    California: CA Calif Cal; Colorado: CO Colo; Connecticut: CT Conn; Delaware: DE Del;
    District of Columbia: DC; Florida: FL Fla; Georgia: GA; Hawaii: HI; Idaho: ID; Illinois: IL Ill;
    Indiana: IN Ind; Iowa: IA; Kansas: KS Kan Kans; Kentucky: KY; Louisiana: LA; Maine: ME;
    Maryland: MD; Massachusetts: MA Mass; Michigan: MI Mich; Minnesota: MN Minn;
    Mississippi: MS Miss; Missouri: MO; Montana: MT Mont; Nebraska: NE Neb Nebr; Nevada: NV Nev;
    New Hampshire: NH; New Jersey: NJ; New Mexico: NM; New York: NY; North Carolina: NC;
    North Dakota: ND; Ohio: OH; Oklahoma: OK Okla; Oregon: OR Ore; Pennsylvania: PA Penn;
    Rhode Island: RI; South Carolina: SC; South Dakota: SD; Tennessee: TN Tenn; Texas: TX Tex;
    Utah: UT; Vermont: VT; Virginia: VA; Washington: WA Wash; West Virginia: WV WVa;
    Wisconsin: WI Wis Wisc; Wyoming: WY Wyo; Ontario: Ont; Quebec: Que; British Columbia: BC;
    Alberta: Alta; Saskatchewan: Sask; Nova Scotia: NS; Queensland: Qld"""
# In lower case and without stops. They count only after a town's name.
STATE_ABBREVIATIONS = {
    short.lower(): entry.split(":")[0].strip()
    for entry in _STATES.split(";")
    for short in entry.split(":")[1].split()
}
# News means these by "Gaza" and "Quebec", and not their cities.
REGIONS_BEFORE_TOWNS = frozenset({"Gaza Strip", "Quebec"})

# "northern Japan" is Japan.
PARTS = word_set(
    """north south east west northern southern eastern western central northeast northwest southeast
    southwest northeastern northwestern southeastern southwestern downtown midtown uptown greater
    metro suburban rural upstate ne nw se sw"""
)
COMPASS = PARTS - {"downtown", "midtown", "uptown"}
# Lower-case words within names.
JOINERS = word_set("of de del la el al da do upon on and the es au")
MONTHS = word_set(
    "january february march april may june july august september october november december"
)
TIMES = MONTHS | word_set(
    """monday tuesday wednesday thursday friday saturday sunday jan feb mar apr jun jul aug sep sept
    oct nov dec christmas easter thanksgiving halloween ramadan today yesterday tonight"""
)
NO_NAMES = TIMES | word_set(
    """mln bln stg dlr dlrs pct cts i a the ap afp upi reuters cnn update updated breaking note
    photo video watch related advertisement police god english"""
)
ORGANISATIONS = word_set(
    """inc corp co ltd plc llc ag sa nv group holdings company corporation bank industries airlines
    systems international partners fund trust"""
)
TITLES = word_set("mr mrs ms miss dr president sgt lt capt officer judge chief senator sen gov")

# "Aceh Province" is Aceh.
DIVISIONS = word_set("province state region prefecture governorate oblast")
# An unknown name that ends or begins so is a place.
LANDFORMS = word_set(
    """county parish township province district region prefecture state island islands isles sea
    ocean bay gulf strait river valley lake mountains mount desert peninsula coast"""
)
# After a town's name, these make it the name of something else: "Bourbon Street", "Bay Ridge".
NAME_ENDINGS = LANDFORMS | word_set(
    """street st avenue ave road rd drive boulevard blvd lane way place parkway highway square
    bridge park ridge heights hills side streets avenues"""
)
# "the town of Karsk" is Karsk.
SETTLEMENTS = (
    LANDFORMS
    | DIVISIONS
    | word_set("city town village capital port suburb resort community borough enclave hamlet")
)
QUARTERS = word_set("neighborhood neighbourhood section")
# "the outskirts of Karsk" are there too.
AREAS = SETTLEMENTS | word_set(
    """north south east west northeast northwest southeast southwest part outskirt outskirts centre
    center heart area side section neighborhood neighbourhood edge street shore corner"""
)
VENUES = word_set(
    """street st avenue ave road rd drive dr boulevard blvd lane ln way court ct place circle trail
    terrace parkway pkwy highway freeway expressway interstate bridge square plaza block
    intersection alley hospital clinic center centre school college university campus church mosque
    temple synagogue mall market store shop supermarket restaurant cafe bar club nightclub lounge
    hotel motel inn apartment apartments complex home house residence building tower hall theatre
    theater stadium arena park station airport base camp prison jail courthouse embassy factory
    plant refinery mine warehouse farm office headquarters lot garage yard beach harbour harbor
    tunnel site field neighborhood neighbourhood"""
)
# Even in a headline's capitals, these are in the town that stands before them.
HOMES = word_set("home apartment bar club nightclub neighborhood")

LOCATIVES = word_set("in near outside across throughout inside around off at on along within")
# These also take people and firms, so an unknown name after one is no place.
WEAK_LOCATIVES = word_set("at on around within along inside off")
# What follows these is no site of the word before them.
DIRECTIONS = word_set("to from into toward towards for with against after before")
TIMES_OF_DAY = word_set("morning afternoon evening night day week weekend a.m. p.m.")
# "A stake in Jackson" is not at a place.
NO_SITES = word_set(
    """end stake interest share holding shareholding confidence faith trust role part position
    involvement believe invest investment result specialize base headquarter incorporate list live
    reside"""
)
DEALING = word_set("buy sell acquire purchase")
# These, done "outside" a place, are anywhere else.
TRADING = DEALING | word_set("sale expand operate grow growth export market produce")
# Their object is where they happen.
STRIKING = word_set(
    "hit strike shake rock jolt rattle batter lash pound ravage devastate sweep bomb shell invade"
)
# "A raid on Karsk" is there.
BLOWS = word_set("attack strike airstrike raid assault")
# A country before one of these may be its party.
BY_NATIONS = word_set(
    """strike airstrike attack raid bombing bomb shelling assault fire talk summit meeting
    conference rescue evacuation arrest protest death hit battle injury fight clash"""
)
# These are where their subject is.
OCCURRING = word_set("happen occur unfold begin start break erupt take") | STRIKING
GATHERINGS = word_set("meeting summit talk conference election rally trial ceremony")
# An unknown name after "in" is a place for these too.
AT_A_SPOT = GATHERINGS | word_set(
    "happen occur meet gather march land arrive find discover bury bear open build hold"
)

# A text with one of these is local news.
AUTHORITIES_OF_TOWNS = word_set("police pd sheriff deputy firefighter coroner investigator")
AUTHORITIES = AUTHORITIES_OF_TOWNS | word_set("fire officer detective")
# Local news with one of these is from the United States.
AMERICAN = word_set("sheriff deputies county parish trooper troopers neighborhood block lt lt.")
# A lead with one of these is not set in the city of its dateline.
REMOTE = word_set("province provincial remote village northern southern eastern western")

# What happens at one spot, so that it can take the place of the story or of its victims.
PHYSICAL = word_set(
    """accident aftershock airstrike altercation ambush arrest assault attack avalanche battle blast
    blaze bushfire bomb bombing brawl burglary burn capsize carjacking clash collapse collide
    collision crash cyclone dead death demonstration derail derailment destroy detain detonate die
    drown earthquake erupt eruption evacuate evacuation explode explosion fight fire firefight flood
    flooding gun gunfire gunshot hit homicide hurricane hurt incident injure injury kidnap
    kidnapping kill killing landslide loot massacre mudslide murder overturn protest quake raid
    rampage rape rescue riot rob robbery shelling shoot shooting shootout shot sink slay slaying
    spill stab stabbing stampede storm strike tornado tremor tsunami typhoon wildfire wound wreck"""
)
# These are as often figures of speech: "prices collapsed", "hit by losses", "fired its chairman".
FIGURATIVE = word_set(
    """attack battle blast burn clash collapse crash destroy erupt fight fire flood hit hurt protest
    raid rescue sink storm strike spill die death dead kill explode injury injure"""
)
# They are literal as these nouns, or near BODILY words, and not near BUSINESS words.
LITERAL_NOUNS = word_set("fire blast crash attack raid flood storm death dead injury protest clash")
HARMING = word_set("kill injure hurt")
WEAPONS = word_set("missile rocket drone shell artillery warplane")
BODILY = WEAPONS | word_set(
    """ferry boat truck helicopter civilian worker militant villager police hospital officer deputy
    victim man woman boy girl child teen people person suspect bullet soldier troop gunman
    firefighter building house home car bus train plane ship scene body passenger resident weapon"""
)
BUSINESS = word_set(
    """price share stock market profit earning dollar dlrs pct percent rate economy trade export
    bill deal bid takeover merger tax chairman executive"""
)
DISASTERS = word_set(
    """earthquake quake tremor flood flooding landslide mudslide avalanche storm hurricane cyclone
    typhoon tornado tsunami wildfire bushfire eruption"""
)
ARRESTS = word_set("arrest detain")
# In the plural, these are statistics.
RECURRING = word_set("shooting homicide murder killing attack incident accident robbery death")
# A sentence with one of these may tell of another occasion.
BACKGROUND = word_set(
    """ago previous previously prior another separate unrelated similar past since years months
    weeks nationwide once annually"""
)
ELSEWHERE = word_set("hospital center clinic")
