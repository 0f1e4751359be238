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

LOCATIVES = word_set("in near outside across throughout inside around off at on along within")
# These also take people and firms, so an unknown name after one is no place.
WEAK_LOCATIVES = word_set("at on around within along inside off")
PARTS = word_set(
    """north south east west northern southern eastern western central northeast northwest southeast
    southwest northeastern northwestern southeastern southwestern downtown midtown uptown greater
    metro suburban rural upstate ne nw se sw"""
)
JOINERS = word_set("of de del la el al da do upon on and the es au")
TIMES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december jan feb mar apr jun jul aug sep sept oct
    nov dec christmas easter thanksgiving halloween ramadan today yesterday tonight"""
)
NO_NAMES = TIMES | word_set(
    """mln bln stg dlr dlrs pct cts i a the ap afp upi reuters cnn update updated breaking note
    photo video watch related advertisement police god english"""
)
# "Aceh Province" is Aceh.
DIVISIONS = word_set("province state region prefecture governorate oblast")
# An unknown name that ends or begins so is a place.
LANDFORMS = word_set(
    """county parish township province district region prefecture state island islands isles sea
    ocean bay gulf strait river valley lake mountains mount desert peninsula coast"""
)
# "the town of Karsk" is Karsk.
SETTLEMENTS = (
    LANDFORMS
    | DIVISIONS
    | word_set("city town village capital port suburb resort community borough enclave hamlet")
)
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
ORGANISATIONS = word_set(
    """inc corp co ltd plc llc ag sa nv group holdings company corporation bank industries airlines
    systems international partners fund trust"""
)
TITLES = word_set("mr mrs ms miss dr president sgt lt capt officer judge chief senator sen gov")
AUTHORITIES = word_set("police sheriff deputy firefighter fire coroner officer detective")
# "A stake in Jackson" is not at a place.
NO_SITES = word_set(
    """stake interest share holding shareholding confidence faith trust role part position
    involvement believe invest investment result specialize base headquarter incorporate list live
    reside"""
)

# What happens at one spot, so that it can take the place of the story or of its victims.
PHYSICAL = word_set(
    """accident aftershock airstrike altercation ambush arrest assault attack avalanche battle blast
    blaze bomb bombing brawl burglary burn capsize carjacking clash collapse collide collision crash
    cyclone dead death demonstration derail derailment destroy detain detonate die drown earthquake
    erupt eruption evacuate evacuation explode explosion fight fire firefight flood flooding gun
    gunfire gunshot hit homicide hurricane hurt incident injure injury kidnap kidnapping kill
    killing landslide loot massacre mudslide murder overturn protest quake raid rampage rape rescue
    riot rob robbery shelling shoot shooting shootout shot sink slay slaying spill stab stabbing
    stampede storm strike tornado tremor tsunami typhoon wildfire wound wreck"""
)
# These are as often figures of speech: "prices collapsed", "hit by losses", "fired its chairman".
FIGURATIVE = word_set(
    """attack battle blast burn clash collapse crash destroy erupt fight fire flood hit hurt protest
    raid rescue sink storm strike spill die death dead kill explode injury injure"""
)
# Their object is where they happen.
STRIKING = word_set(
    "hit strike shake rock jolt rattle batter lash pound ravage devastate sweep bomb shell invade"
)
OCCURRING = word_set("happen occur unfold begin start break erupt take") | STRIKING
GATHERINGS = word_set("meeting summit talk conference election rally trial ceremony")
# A sentence with one of these may tell of another occasion.
BACKGROUND = word_set(
    """ago previous previously prior another separate unrelated similar past since years months
    weeks nationwide once annually"""
)
ELSEWHERE = word_set("hospital center clinic")
BY_NATIONS = word_set(
    """strike airstrike attack raid bombing bomb shelling assault fire talk summit meeting
    conference rescue evacuation arrest protest death hit battle injury fight clash"""
)
HOMES = word_set("home apartment bar club nightclub neighborhood")
TIMES_OF_DAY = word_set("morning afternoon evening night day week weekend a.m. p.m.")
DIRECTIONS = word_set("to from into toward towards for with against after before")
MONTHS = word_set(
    "january february march april may june july august september october november december"
)
REMOTE = word_set("province provincial remote village northern southern eastern western")
RECURRING = word_set("shooting homicide murder killing attack incident accident robbery death")
LITERAL_NOUNS = word_set("fire blast crash attack raid flood storm death dead injury protest clash")
BODILY = word_set(
    """police hospital officer deputy victim man woman boy girl child teen people person suspect
    bullet soldier troop gunman firefighter building house home car bus train plane ship scene body
    passenger resident weapon"""
)
BUSINESS = word_set(
    """price share stock market profit earning dollar dlrs pct percent rate economy trade export
    bill deal bid takeover merger tax chairman executive"""
)
# An unknown name after "in" is a place for these too.
AT_A_SPOT = GATHERINGS | word_set(
    "happen occur meet gather march land arrive find discover bury bear open build hold"
)
# After a town's name, these make it the name of something else: "Bourbon Street", "Bay Ridge".
NAME_ENDINGS = LANDFORMS | word_set(
    """street st avenue ave road rd drive boulevard blvd lane way place parkway highway square
    bridge park ridge heights hills side streets avenues"""
)
COMPASS = PARTS - {"downtown", "midtown", "uptown"}
AMERICAN = word_set("sheriff deputies county parish trooper troopers neighborhood block lt lt.")
ARRESTS = word_set("arrest detain")
AUTHORITIES_OF_TOWNS = word_set("police sheriff deputy firefighter coroner investigator")
QUARTERS = word_set("neighborhood neighbourhood section")
