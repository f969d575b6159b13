-- One row per game and two-card hand against an ace, and one for `any` hand: the value of
-- insurance per unit staked on it. It pays 2:1 if the dealer has a natural.
with chances as (
    select
        game,
        hand,
        weighted_avg(p_natural, probability) as p_natural
    from hand_values
    where upcard = 1 and cards = 2 and probability > 0
    group by grouping sets ((game, hand), (game))
)

select
    game,
    coalesce(hand, 'any') as hand,
    p_natural,
    3 * p_natural - 1 as ev
from chances
