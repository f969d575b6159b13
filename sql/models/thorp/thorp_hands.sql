-- One row per game, upcard and hand that may hit: what hitting gains over standing.
-- `weight` is the chance that the decision comes up, which under PEEK needs no dealer natural.
select
    hands.game,
    hands.upcard,
    hands.hand,
    hands.total,
    hands.is_soft,
    hands.cards,
    starts_with(hands.chart_row, 'pair') as is_pair,
    hands.probability * if(rules.peek and hands.cards = 2, 1 - actions.p_natural, 1) as weight,
    hands.ev_stand,
    hands.ev_hit,
    hands.ev_hit - hands.ev_stand as hit_minus_stand,
    hands.best
from hand_values as hands
inner join thorp_games using (game)
inner join rule_sets as rules using (game)
inner join hand_names using (hand)
inner join action_values as actions using (game_id, hand_id, upcard)
where hands.ev_hit is not null
