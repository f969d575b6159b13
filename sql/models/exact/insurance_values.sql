-- One row per game and two-card hand against an ace, and one for `any` hand: the value of
-- insurance per unit staked on it. It pays 2:1 if the dealer has a natural.
select
    rule_sets.game,
    coalesce(hand_names.hand, 'any') as hand,
    weighted_avg(deals.p_natural, deals.probability) as p_natural,
    3 * weighted_avg(deals.p_natural, deals.probability) - 1 as ev
from deal_values as deals
inner join rule_sets using (game_id)
inner join hand_names using (hand_id)
where deals.upcard = 1
group by grouping sets ((rule_sets.game, hand_names.hand), (rule_sets.game))
