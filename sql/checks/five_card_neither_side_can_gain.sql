-- Contests whose mixture is no equilibrium: it is no set of chances, or the player's best reply
-- to it, or the best dealer against the player's mixed play, is not worth exactly its value.
select
    contest,
    max(ev_best_reply - ev) as player_gains,
    max(ev - ev_against_dealer) as house_gains
from five_card_mixtures
group by contest
having
    not coalesce(greatest(abs(player_gains), abs(house_gains)) < 1e-12, false)
    or count(ev_best_reply + ev_against_dealer) != count(*)
    or min(dealer_share) < 0
    or not abs(sum(dealer_share) - 1) < 1e-12
