"""Lists of predicates, by where they find their arguments."""

from .nouns import words

SAYING = words(
    """acknowledge add admit announce argue believe claim confirm declare deny disclose estimate
    expect explain forecast hope indicate insist note predict recall report reveal say state tell
    think warn write"""
)
# What the police, speaking of "they", mean of themselves.
POLICING = SAYING | words(
    """arrest arrive ask charge continue determine discover find identify investigate know learn
    locate look need plan receive recover release respond search seek suspect want"""
)
# Without an object, their subject is the one affected.
UNDERGOING = words(
    """accelerate begin break burn burst capsize change climb close collapse continue crash decline
    decrease deteriorate die dip double drop drown ease edge end erupt expand expire explode fall
    gain grow happen improve increase jump leap narrow occur perish plummet plunge rally rebound
    recover rise shrink sink slide slip slow slump soar start strengthen succumb surge total triple
    tumble weaken widen worsen"""
)
# Whatever they are said of is a measure, which tells one rise from another.
VARYING = words(
    """boost climb cut decline decrease dip double drop ease fall grow halve increase jump leap lift
    lower narrow plummet plunge raise rebound reduce rise shrink slash slide slip slow slump soar
    surge total triple tumble widen"""
)
# In a headline their past form without an object is passive: "Man shot in Memphis".
HARMING = words(
    """accuse acquire acquit appoint arraign arrest buy charge convict destroy detain downgrade
    elect evacuate find fine fire hit hospitalize hurt identify indict injure jail kidnap kill
    murder name release rescue sack seek sell sentence shoot slay stab strike sue suspend upgrade
    want wound"""
)
# Their object does what follows: "urged Norvik to sell", "accused him of stealing".
DIRECTING = words(
    """accuse advise allow appoint arrest ask authorise authorize ban bar blame cause charge choose
    compel convict criticise criticize enable encourage expect fine force forgive get help hire
    instruct invite keep lead leave license name order permit persuade praise press prevent
    prohibit prompt remind require see select send sentence stop sue suspect tell thank urge
    want warn"""
)
# A place after them is where something goes.
MOVING = words(
    """airlift approach arrive bring carry come cross depart dispatch drive enter escape evacuate
    flee flight fly go head journey leave march move reach relocate respond return run rush sail
    spread take tour transfer transport travel trip visit walk"""
)
# Their subject does what their object names: "made a bid".
SUPPORTING = words(
    """achieve adopt agree apply arrange attempt begin call carry close commence commit complete
    conclude conduct consider continue create declare decree deliver do embark end engage enter
    establish execute extend file finalise finalize finish form give grant have hold impose initiate
    intend introduce issue kick launch lead lodge make mount mull negotiate offer open organise
    organize pay perform place plan pledge post prepare present promote propose provide pursue put
    raise reach record release renew resume schedule seek set sign stage start strike submit sweeten
    take undertake vote wage withdraw"""
)
# A firm or a country says these of its own affairs.
ANNOUNCING = words(
    """abandon announce anticipate cancel cut delay expect forecast halt increase lower omit order
    postpone predict project reduce report revise see show suspend terminate unveil"""
)
RECEIVING = words("accept award earn gain get grant land obtain receive reject secure win")
# Their object is someone else's doing.
OPPOSING = words(
    """accept advise block challenge criticise criticize downgrade fight handle lead manage match
    oppose rate receive recommend reject resist review underwrite upgrade welcome"""
)
# A firm says these of its own officers.
STAFFING = words(
    "appoint appointment dismiss elect name promote remove resign resignation retire succeed"
)
PUNISHING = words("arrest charge convict detain fine indict jail kill sentence shoot sue")
SUFFERING = words("die face incur recover succumb suffer sustain treat undergo")
# Supporting and suffering verbs whose noun follows a preposition.
PHRASAL = frozenset(
    {
        *("agree on", "agree to", "apply for", "be in", "die from", "die of", "embark on"),
        *("engage in", "enter into", "file for", "go on", "negotiate for", "proceed with"),
        *("look for", "look to", "register for", "sign for", "vote for", "vote on"),
        *("recover from", "succumb to", "suffer from", "treat for"),
    }
)

# Nouns whose doer does the infinitive too: "an agreement to buy".
INTENTIONS = words(
    """accord action agreement application approval attempt authority bid campaign commitment
    contract deal decision effort failure intent intention letter measure move negotiation
    obligation offer option pact permission plan pledge principle program programme promise proposal
    refusal right step talk tender threat understanding vow"""
)
# Their subject does what their object names, also where that comes first: "the deal signed by".
PERFORMING = words(
    """carry commit conclude conduct file hold issue launch lodge make mount negotiate place reach
    sign stage submit"""
)
# Their subject is a side in a deal or in talks.
BARGAINING = words("demand quit reconvene renegotiate reopen restart want")
# Nouns whose object is followed by who gives or gets it: "an order for ships from Tarn".
TRANSFERS = words(
    "acquisition contract delivery export import lease loan order purchase sale shipment"
)
# What a speaker says something in.
UTTERANCES = words("briefing conference interview release speech statement")
# Nouns that both sides do.
MUTUAL = words("accord agreement contract deal lease pact partnership settlement venture")
# Nouns whose possessor is the one affected: "the girl's death".
BEFALLING = words(
    """abduction acquittal appointment arraignment arrest assassination burial capture collapse
    conviction custody death defeat destruction detention disappearance dismissal election execution
    firing funeral homicide imprisonment indictment injury kidnapping killing murder nomination
    ouster release removal rescue sentence sentencing shooting slaying stabbing trial wound"""
)
# Nouns whose "of" brings the doer: "the approval of shareholders".
DOINGS = words(
    """agreement approval arrival backing conference consent decision departure meeting opinion
    protest request resignation retirement session statement summit support vote"""
)
# Nouns whose "on" brings their target.
AIMING = words("airstrike assault attack ban crackdown curb embargo raid restriction sanction")
# Nouns whose first part is what is affected: "a tariff cut".
CHANGES = words(
    """ban cut decline decrease drop export fall freeze gain growth hike import increase output
    production purchase reduction rise sale shipment split"""
)
# Nouns before which a country is the scene and not the owner.
CALAMITIES = BEFALLING | words(
    """accident attack blast bombing conflict crash cyclone disaster drought earthquake explosion
    fire flood hurricane massacre outbreak protest quake riot storm tour trip tsunami typhoon unrest
    violence visit war"""
)
# What follows these is the subject of the infinitive after it: "expects prices to rise".
WITH_INFINITIVE_CLAUSE = (DIRECTING - {"sue"} | SAYING).union(
    words("believe cause consider estimate expect forecast get lead like need project see want")
)
