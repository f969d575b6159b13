-- One row per game, upcard and hand that may hit: what hitting gains over standing.
-- `weight` is the chance that the decision comes up, in a round that is not already over.
select
    hands.game,
    hands.upcard,
    hands.hand,
    hands.total,
    hands.is_soft,
    hands.cards,
    starts_with(hands.chart_row, 'pair') as is_pair,
    hands.p_played as weight,
    hands.ev_stand,
    hands.ev_hit,
    hands.ev_hit - hands.ev_stand as hit_minus_stand,
    hands.best
from hand_values as hands
inner join thorp_games using (game)
where hands.ev_hit is not null
