-- One row per game, upcard and two-card hand: every action's value as shown.
-- `probability` is that of the deal, upcard included. `ev_round` is the unconditional value of
-- the action taken.
select
    rules.game_id,
    hands.upcard,
    hands.hand_id,
    hands.chart_row,
    hands.probability,
    hands.p_natural,
    hands.ev + rules.natural_pays * hands.natural_wins as ev_round,
    -- A dealer natural only pushes a natural, so there is no lost bet to give back.
    as_shown(
        if(hands.is_natural, ev_round - if(rules.peek, hands.p_natural, 0), hands.stand),
        hands.p_natural,
        rules.peek
    ) as ev_stand,
    as_shown(hands.hit, hands.p_natural, rules.peek) as ev_hit,
    as_shown(hands.doubled, hands.p_natural, rules.peek) as ev_double,
    as_shown(hands.split, hands.p_natural, rules.peek) as ev_split,
    as_shown(hands.surrender, hands.p_natural, rules.peek) as ev_surrender,
    hands.chosen as best
from opening_values as hands
inner join rule_sets as rules using (play_id)
