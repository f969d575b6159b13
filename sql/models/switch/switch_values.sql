-- One row per game, start and two-card hand: the values that a player swaps by.
select
    rule_sets.game,
    hands.shown,
    hands.hand,
    hands.kept / (1 - hands.p_over) as ev,
    hands.switched / (1 - hands.p_over) as ev_switched
from switch_hands as hands
inner join rule_sets using (game_id)
where hands.other_low = 0 and hands.p_over < 1
