-- One row per upcard and two-card hand, with the chance that a round begins so.
select
    ranks.card as upcard,
    hands.total,
    hands.is_soft,
    hands.cards,
    hands.total = 21 as is_natural,
    ranks.probability * hands.probability as probability
from five_card_hands as hands
cross join five_card_ranks as ranks
where hands.cards = 2
