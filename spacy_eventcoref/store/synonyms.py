"""Words by which the news names one kind of event. A search for one finds them all."""

# A line is a group, and _ joins the words of a phrase. A word with another common sense in the
# news, such as "fire" or "strike", is in none.
_GROUPS = """
acquire acquisition buy purchase takeover take_over buyout
sell sale divest divestiture divestment
merge merger amalgamate amalgamation
buyback repurchase buy_back
lend loan
bankruptcy bankrupt insolvency receivership
layoff lay_off redundancy
dismiss dismissal sack oust ouster
resign resignation quit step_down
appoint appointment hire
close closure shut shutdown
build construct construction erect
launch unveil introduce
begin start commence
finish complete completion
stop halt cease
postpone postponement delay defer put_off
cancel cancellation scrap call_off
rise increase climb grow jump surge soar
fall decrease drop slump plunge tumble
cut reduce reduction lower slash
raise hike boost
forecast predict prediction
agree agreement accord pact
negotiate negotiation talks
meeting summit
approve approval authorize authorise ratify
reject rejection turn_down
ban prohibit prohibition forbid outlaw
protest demonstration
ceasefire truce armistice
attack assault raid
invade invasion incursion
fight clash battle
shoot shooting gunfire shootout
kill killing slay murder homicide assassinate assassination
die death dead perish fatality
injure injury wound hurt
kidnap kidnapping abduct abduction
steal theft rob robbery burglary
arrest detain detention apprehend
indict indictment
convict conviction
acquit acquittal
jail imprison imprisonment incarcerate
sue lawsuit litigation
investigate investigation probe inquiry
earthquake quake tremor temblor
landslide mudslide
hurricane typhoon cyclone
tornado twister
flood flooding inundate
blaze wildfire inferno
explode explosion blast detonate blow_up
crash collide collision
destroy destruction demolish raze
outbreak epidemic
evacuate evacuation
"""
SYNONYMS = {
    word: group
    for line in _GROUPS.splitlines()
    for group in [[entry.replace("_", " ") for entry in line.split()]]
    for word in group
}
