"""Lists of nouns: what they stand for, and how they make up names."""


def words(text: str) -> frozenset[str]:
    """Return the words of a text as a set."""
    return frozenset(text.split())


LEGAL_FORMS = words(
    """ab ag asa bhd bv cie co company corp corporation cos gmbh inc incorporated kk limited llc llp
    lp ltd nl nv oy oyj plc pte pty sa sarl se spa"""
)
# The last word of a public body's name, or the word before its "of".
BODIES = words(
    """academy administration agency alliance army assembly association authority board bureau
    cabinet chamber church coalition college commission committee community confederation conference
    congress council court department directorate embassy exchange federation force forces
    foundation front fund government guard guild institute institution league ministry movement
    nations navy office organisation organization parliament party patrol police reserve school
    secretariat senate service society treasury tribunal union university"""
)
# The last word of a firm's name.
TRADES = words(
    """airlines airways associates bancorp bank brothers capital chemical chemicals communications
    electric electronics energy enterprises entertainment ferries financial foods freight gas group
    holding holdings hotel hotels industries insurance international investments laboratories lines
    media mining motor motors network news oil partners petroleum pharmaceuticals post press
    products resources savings securities services shipping software steel stores systems
    technologies technology telecom times trust ventures"""
)
# The last word of a place's name.
SITES = words(
    """airport apartments ave avenue bay beach blvd boulevard bridge center centre circle city coast
    county district dr drive east freeway heights highway hill hills hospital hwy island islands
    lake lane mall mountain mountains neighborhood north ocean parish park parkway place plaza
    province rd region river road route sea side south square st station street terrace town
    township trail valley village way west"""
)
# A name of these alone, such as "Finance Ministry", is another body in each country or town.
COMMON_IN_NAMES = BODIES | words(
    """affairs agriculture air and attorney attorneys bank central city commerce coroner coroners
    county defence defense district economics economy education energy examiner examiners finance
    fire foreign health high house industry interior justice labor labour medical national of
    sheriff sheriffs state statistics superior supreme trade transport"""
)
NAME_PARTICLES = words(
    """al bin da de del della den der des di do dos du el et la le und van von y"""
)

# Those who speak for a body, and are seldom whom the news is about.
SPOKESPEOPLE = words(
    """capt captain chief cmdr commander coroner cpl deputy det detective inspector lieutenant lt
    maj officer official prosecutor sergeant sgt sheriff spokesman spokesperson spokeswoman
    superintendent supt trooper"""
)
TITLES = SPOKESPEOPLE | words(
    """adm admiral ambassador analyst archbishop attorney bishop ceo cfo chairman chairwoman
    chancellor coach col colonel commissioner congressman congresswoman councillor councilman
    councilwoman dame director dr economist editor executive founder gen gov governor investor judge
    king lady leader lord manager mayor minister miss mr mrs ms pastor pope premier president prince
    princess prof professor queen rep representative rev reverend secretary secretary-general sen
    senator sheikh sir speaker treasurer"""
)
MALE = words(
    """boy boyfriend brother businessman chairman congressman councilman dad father gentleman
    grandfather grandson gunman husband king lord male man mr nephew policeman pope prince sir son
    spokesman stepfather stepson uncle"""
)
FEMALE = words(
    """aunt businesswoman chairwoman congresswoman councilwoman dame daughter female girl girlfriend
    granddaughter grandmother lady miss mom mother mrs ms niece policewoman princess queen sister
    spokeswoman stepdaughter stepmother wife woman"""
)
PEOPLE = (
    TITLES
    | MALE
    | FEMALE
    | words(
        """baby child civilian couple crew crowd family folk gunmen individual juvenile member
        people person personnel police resident shooter source staff suspect teen troop troops
        victim witness youth"""
    )
)
COLLECTIVES = words("couple crew crowd family people personnel police staff")
# Officers of a state or a firm, which is therefore the owner of what they do.
SERVANTS = TITLES | words(
    """authority delegate delegation diplomat employee member negotiator police shareholder soldier
    staff stockholder troop troops worker"""
)
FIRMS = words(
    """airline automaker bank brewer broadcaster builder business carmaker carrier chain chipmaker
    company conglomerate corporation developer drugmaker firm giant group insurer lender maker
    manufacturer operator producer publisher refiner retailer startup steelmaker supplier utility"""
)
# What describes a firm, and does not begin its name.
EPITHETS = (FIRMS - words("bank business carrier chain company corporation giant group")) | words(
    "broker brokerage grocer miner rival shipbuilder shipper wholesaler"
)
# What acts in the name of its owner.
UNITS = words("affiliate arm division subsidiary unit")
ORGANS = UNITS | words("board branch committee department directors management trustees")
MOUTHPIECES = words("official representative spokesman spokesperson spokeswoman statement")
_AMBIGUOUS = words(
    "church conference exchange force front guard office party patrol reserve school service"
)
ORGANISATIONS = (
    FIRMS
    | (BODIES - _AMBIGUOUS)
    | words("affiliate cartel club consortium division military regulator subsidiary team unit")
) - {"police"}

TIMES = words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december jan feb mar apr jun jul aug sep sept oct
    nov dec am pm gmt est edt cst cdt pst pdt today yesterday tomorrow tonight time times quarter
    moment christmas thanksgiving"""
)
CURRENCIES = words(
    """cent cents crown crowns ct cts dlr dlrs dollar dollars ecu ecus euro euros franc francs
    guilder guilders lira lire mark marks pence peso pesos pound pounds rand ringgit rupee rupees
    sterling stg won yen yuan"""
)
AMOUNTS = CURRENCIES | words(
    """$ % acre amount bag bale barrel billion bln bn bpd bushel dozen foot gallon half hectare
    hundred inch kg kilo kilogram kilometer kilometre km lb lbs liter litre lot majority meter metre
    mile million mln number ounce oz pct percent percentage point rest thousand ton tonne total
    trillion worth"""
)
# "A series of attacks" is the attacks.
PORTIONS = words(
    """couple group kind pair part portion range round series sort string type variety wave"""
)
HOLDINGS = words(
    "asset control equity holding interest investment ownership share shareholding stake stock"
)
# What a firm that speaks of it without an owner means as its own.
AFFAIRS = ORGANS | words(
    """acquisition agreement backlog buyback charge claim closing combination contract deal
    debenture debt distribution div dividend earning earnings expansion expense financing gain
    growth holder improvement income issue layoff loan loss margin merger negotiation net offer
    offering order pact partnership payout performance placement proceed proceeds profit program
    purchase redemption reorganisation reorganization repurchase restructuring result revenue sale
    settlement share shareholder split stock stockholder talk transaction turnover venture
    writedown writeoff"""
)
# Only a firm has these.
ACCOUNTS = words("div dividend earning earnings net payout profit revenue")
# A name before these is what changes hands: "the Tarn takeover".
PURCHASES = words("acquisition buyout purchase takeover")
OFFERS = words("bid offer proposal")
# Whoever seeks or gets these is not who gives them.
GRANTS = words("aid approval authorisation authorization clearance consent help permission support")
# "The bond for Norvik" is Norvik's.
PAPERS = words("""bond credit deal eurobond facility issue loan note offering programme rating""")
# Too empty to be shown as a party.
EMPTY = words(
    """al anybody anyone anything case chance detail effect everybody everyone everything fact fire
    hold kind lot matter need nobody nothing one other part place possibility reason something step
    thing use way whole"""
)
# What someone has, and does not do.
RESULTS = words(
    """debt decline deficit drop earning earnings fall gain growth improvement income inflation loss
    profit result revenue rise shortfall surplus"""
)
# What is counted for a country: "sales in Norway" are Norway's.
FIGURES = words(
    """consumption demand expenditure export exports import imports inflation output price
    production rate sale spending supply unemployment volume"""
)
# Things that take part, although WordNet files them as acts, states or places.
GOODS = words(
    """activity budget capacity capital crop currency deficit dividend economy employment field
    funds index job line market operation port reserves service site surplus system tariff
    trading"""
)
