-- One row per game, hand and upcard: how often best play holds it, and every action's value.
select
    rules.game,
    hand_names.hand,
    hand_names.chart_row,
    hand_names.total,
    hand_names.is_soft,
    hand_names.cards,
    hands.upcard,
    -- Under PEEK nobody draws against a dealer natural.
    reached.probability
    * if(rules.peek and hand_names.cards > 2, 1 - hands.p_natural, 1) as probability,
    hands.ev_stand,
    hands.ev_hit,
    hands.ev_double,
    hands.ev_split,
    hands.ev_surrender,
    hands.best
from action_values as hands
inner join rule_sets as rules using (game_id)
inner join hand_names using (hand_id)
inner join reached_hands as reached using (game_id, upcard, hand_id)
