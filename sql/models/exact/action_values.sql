-- One row per game, upcard and hand of any length: every action's value as shown.
select
    rules.game_id,
    hands.upcard,
    hands.hand_id,
    hands.p_natural,
    -- A split ace and ten is worth this, rather than a natural's payout.
    as_shown(hands.stand - hands.p_natural, hands.p_natural, rules.peek) as ev_plain_stand,
    coalesce(deals.ev_stand, ev_plain_stand) as ev_stand,
    as_shown(hands.hit - hands.p_natural, hands.p_natural, rules.peek) as ev_hit,
    deals.ev_double,
    deals.ev_split,
    deals.ev_surrender,
    coalesce(deals.best, best_action(hands.stand, hands.hit, null, null, null)) as best
from player_hands as hands
inner join rule_sets as rules using (enumeration)
left join deal_values as deals using (game_id, upcard, hand_id)
