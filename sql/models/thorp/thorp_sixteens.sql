-- One row per game and way to make hard 16 that can still draw against a ten.
-- `share` is of all the times that best play holds hard 16 against a ten.
select
    game,
    hand,
    cards,
    weight as probability,
    weight / sum(weight) over (partition by game) as share,
    ev_stand,
    ev_hit,
    hit_minus_stand,
    best_action(ev_stand, ev_hit, null, null, null) as better,
    best
from thorp_hands
where total = 16 and not is_soft and upcard = 10
