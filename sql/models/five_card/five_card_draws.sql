-- One row per hand of two to four cards and card drawn, with the hand that results, bust or not.
with drawn as (
    select
        hands.total,
        hands.is_soft,
        hands.cards,
        ranks.card,
        ranks.probability,
        hands.total - if(hands.is_soft, 10, 0) + ranks.card as next_hard_total,
        (hands.is_soft or ranks.card = 1) and next_hard_total <= 11 as next_is_soft
    from five_card_hands as hands
    cross join five_card_ranks as ranks
    where hands.cards < 5
)

select
    total,
    is_soft,
    cards,
    card,
    probability,
    next_hard_total + if(next_is_soft, 10, 0) as next_total,
    next_is_soft
from drawn
