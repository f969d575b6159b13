-- One row per shoe, upcard, hand and decision that the hand faces. A shoe is a `game_id`.
-- A player decides whether to insure, surrender, split, double and hit, in that order.
-- `advantage` is the value of saying yes, less that of the best play left otherwise. Under PEEK
-- it is given that the dealer has no natural, except for insurance.
-- `probability` is that of coming to the decision under best play, without splitting first.
with openings as (
    select
        hands.play_id,
        hands.upcard,
        hands.hand_id,
        decisions.decision,
        -- Pairs have their own rows for splitting and surrender, and otherwise play their total.
        case decisions.decision
            when 'insure' then 'insurance'
            when 'double' then hand_names.total_row
            else hands.chart_row
        end as chart_row,
        hands.probability * case decisions.decision
            when 'split' then hands.chosen != 'surrender'
            when 'double' then hands.chosen not in ('surrender', 'split')
            else true
        end::integer as probability,
        hands.stand,
        hands.hit,
        if(decisions.decision != 'double', hands.doubled, null) as doubled,
        if(decisions.decision = 'surrender', hands.split, null) as split,
        hands.p_natural,
        hands.surrender as if_surrendered,
        hands.split as if_split,
        hands.doubled as if_doubled
    from opening_values as hands
    inner join hand_names using (hand_id)
    cross join (values ('insure'), ('surrender'), ('split'), ('double')) as decisions (decision)
    where decisions.decision != 'insure' or hands.upcard = 1
),

opening_decisions as (
    select
        play_id,
        upcard,
        hand_id,
        decision,
        chart_row,
        2 as min_cards,
        probability,
        p_natural,
        case decision
            -- Insurance stakes half a bet at 2:1.
            when 'insure' then (3 * p_natural - 1) / 2
            when 'surrender' then if_surrendered - greatest(stand, hit, doubled, split)
            when 'split' then if_split - greatest(stand, hit, doubled)
            when 'double' then if_doubled - greatest(stand, hit)
        end as advantage,
        if(decision = 'insure', 'decline', best_action(stand, hit, doubled, split, null)) as other
    from openings
),

drawing_decisions as (
    select
        rule_sets.play_id,
        hands.upcard,
        hands.hand_id,
        'hit' as decision,
        hands.total_row as chart_row,
        total_rows.min_cards,
        reached.probability
        * coalesce(dealt.chosen in ('hit', 'stand'), true)::integer as probability,
        hands.p_natural,
        hands.hit - hands.stand as advantage,
        'stand' as other
    from player_hands as hands
    inner join rule_sets using (enumeration)
    inner join counting_total_rows as total_rows
        on hands.total_row = total_rows.chart_row and hands.cards = total_rows.cards
    inner join reached_hands as reached
        on
            rule_sets.game_id = reached.game_id and hands.upcard = reached.upcard
            and hands.hand_id = reached.hand_id
    left join opening_values as dealt
        on
            rule_sets.play_id = dealt.play_id and hands.upcard = dealt.upcard
            and hands.hand_id = dealt.hand_id
),

decisions as (
    select * from opening_decisions
    union all
    select * from drawing_decisions
),

peeked as (
    select
        rule_sets.game_id,
        decisions.* exclude (play_id, p_natural),
        if(rule_sets.peek and decisions.decision != 'insure', 1 - decisions.p_natural, 1) as p_play
    from decisions
    inner join rule_sets using (play_id)
    where decisions.advantage is not null
)

select
    * exclude (probability, advantage, p_play),
    probability * p_play as probability,
    advantage / p_play as advantage
from peeked
