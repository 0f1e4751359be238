"""The words that govern an event, by lemma, with what each does to it."""

from .effects import (
    ENTAILS,
    FORESEES,
    LEAVES_OPEN,
    PLANS,
    PRESUPPOSES,
    PREVENTS,
    REFUSES,
    Effect,
    effect_table,
)

# Nouns, with any complement: "plan to sell", "talks on a sale", "merger agreement".
_NOUNS = (
    (
        PLANS,
        """accord agreement application approval arrangement authorisation authorization bid
        clearance commitment contract deadline deal decision filing intent intention mandate offer
        order pact plan pledge preparation program programme project promise proposal registration
        schedule scheme tender timetable treaty undertaking vote""",
    ),
    (
        FORESEES,
        """ability ambition chance danger desire expectation forecast hope interest likelihood need
        odd odds outlook possibility potential prediction projection prospect reason risk room
        scope threat willingness wish""",
    ),
    (
        LEAVES_OPEN,
        """accusation allegation amendment appeal attempt authority bill call campaign conspiracy
        demand discussion effort estimate fear goal idea legislation motion negotiation obligation
        opportunity option petition plea plot power pressure push recommendation request right
        rumor rumour speculation suggestion suspicion talk target warning worry""",
    ),
    (REFUSES, "denial refusal rejection reluctance unwillingness veto"),
    (PREVENTS, "absence cancellation inability lack"),
    (PRESUPPOSES, "aftermath anniversary cause scene survivor victim"),
    (
        ENTAILS,
        """completion evidence indication proof report resumption round series sign start wave""",
    ),
    # "no word on charges"
    (Effect("happened", "planned", "possible"), "word"),
)

NOUNS = effect_table(*_NOUNS)

# Over an infinitive or a gerund: "agreed to sell", "barred from selling".
OVER_VERBS = effect_table(
    *_NOUNS,
    (
        PLANS,
        """about agree aim apply appoint approve arrange authorise authorize book choose commit
        decide design due elect engage file hire intend mean move name nominate opt poise poised
        prepare propose ready register resolve retain select set sign slate slated swear undertake
        vow""",
    ),
    (
        FORESEES,
        """allow anticipate appear believe bind bound certain close_to consider contemplate eager
        entitle envisage expect foresee interested keen like likely look permit possible predict
        prepared seem sure think tip want willing""",
    ),
    (
        LEAVES_OPEN,
        """accuse advise allege ask battle beg charge claim compete conspire debate difficult
        discuss encourage examine explore favor favour fight hard have instruct invite lobby mull
        negotiate press race recommend require rumored rumoured seek strive struggle study suggest
        suspect tell threaten try urge vie warn weigh work""",
    ),
    (
        REFUSES,
        """abandon ban bar decide_against decline deny disallow forbid oppose prohibit refrain
        refuse reject reluctant resist rule_out short unlikely unwilling vote_against yet""",
    ),
    (
        PREVENTS,
        """avoid block cease deter discourage fail failure forget halt impossible keep_from neglect
        prevent quit restrain stop suspend unable""",
    ),
    (
        ENTAILS,
        """able begin cause come compel complete continue dare end_up finish first force get go_on
        happen hear help keep last lead leave let make manage oblige proceed prompt prove react
        remain respond resume say see send show start succeed turn_out use watch""",
    ),
    (PRESUPPOSES, "admit apologise apologize blame confess convict guilty regret remember"),
)

# Over a finite clause: "denied that it will sell". Under any other word, its own tense decides.
OVER_CLAUSES = effect_table(
    (
        FORESEES,
        """anticipate appear assume believe bet chance confident evidence expect expectation
        forecast foresee hope hopeful indication likelihood likely odd odds optimistic possibility
        possible predict prediction presume probable project proof reckon risk seem sign think""",
    ),
    (
        LEAVES_OPEN,
        """accusation afraid allegation allege ask assurance belief claim concern concerned
        condition danger demand doubt doubtful fear guarantee hint imagine propose recommend
        recommendation request require rumor rumour speculate speculation suggest suggestion
        suppose suspect suspicion theory threat threaten uncertain unclear urge want wish wonder
        worried worry""",
    ),
    (REFUSES, "denial deny false refute rule_out unlikely untrue"),
    (ENTAILS, "ensure true"),
)

# Over a noun as object, or after a preposition: "cancelled the sale", "called for a ban".
OVER_NOUNS = effect_table(
    *_NOUNS,
    (
        PLANS,
        """agree agree_on agree_to apply_for approve authorise authorize await clear decide_on
        defer delay due_for file_for postpone prepare prepare_for propose ready register reschedule
        schedule_for set_for sign_for slate slate_for vote vote_for vow""",
    ),
    (
        FORESEES,
        """aim_at aim_for anticipate bet_on brace_for confident_of consider contemplate envisage
        expect eye face foresee head_for hope_for hopeful_of interested_in justify look_to near
        optimistic_about predict project suspect want warrant""",
    ),
    (
        LEAVES_OPEN,
        """accuse accuse_of advise advocate allege appeal_for ask ask_for call_for call_on
        campaign_for charge_with compete_for conditional_on contingent_on debate depend_on discuss
        encourage examine explore favor favour hint_at invite lobby_for look_for mull negotiate
        oppose ponder press_for pursue push_for recommend require seek study subject_to suggest
        suspect_of threaten urge wait_for warn_of weigh work_on""",
    ),
    (
        REFUSES,
        """abandon abort acquit_of axe back_out ban bar call_off cancel decide_against defeat deny
        drop forbid forgo halt omit prohibit pull_out refuse reject rescind revoke rule_out scrap
        scuttle shelve skip suspend terminate turn_down vote_against vote_down waive walk_away
        withdraw withhold""",
    ),
    (
        PREVENTS,
        """avert avoid block deter escape foil forestall head_off miss prevent stave_off thwart
        ward_off""",
    ),
    (
        ENTAILS,
        """achieve award be begin book bring carry_out cause clinch close commit complete conclude
        conduct confirm consummate continue create effect embark_on end_in engage_in enter
        enter_into file finalise finalize find finish force form get give go_on grant have hold
        implement impose incur introduce issue kick_off launch lead_to make mount obtain open pay
        perform place post proceed_with produce prompt provide provoke reach receive record
        result_in resume secure see set_off set_up show sign spark stage start submit suffer take
        trigger undergo undertake win""",
    ),
    (
        PRESUPPOSES,
        """blame condemn convict_of end extend guilty_of investigate lift probe resolve settle
        survive witness""",
    ),
)

# Over a noun as subject: "the sale fell through", "a strike is likely".
OVER_SUBJECTS = effect_table(
    (PLANS, "await conditional due imminent payable pende pending scheduled subject"),
    (FORESEES, "likely loom necessary possible probable"),
    (LEAVES_OPEN, "depend doubtful uncertain"),
    (REFUSES, "impossible improbable unlikely unnecessary"),
    (PREVENTS, "collapse fail fall_apart fall_through founder"),
    (
        ENTAILS,
        """arise begin break_out close come commence emerge ensue erupt follow go_ahead happen
        justified materialise materialize occur open proceed result start take_effect take_place
        underway""",
    ),
)
