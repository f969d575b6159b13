-- One row per upcard and printed hard hand or total of the book's game: hit minus stand, with
-- the two shortcuts taken on purpose. Each of these hands hits once at most.
with hands as (
    select distinct * exclude (outcome, probability) from thorp_frozen_dealer
),

draws as (
    select
        hands.hand,
        hands.upcard,
        hands.first_card + hands.second_card as total,
        -- Second shortcut: hands weigh as in a deck that still holds the upcard, and pairs twice.
        if(hands.first_card = 10, 16, 4) * if(hands.first_card = hands.second_card, 3, 4) as weight,
        hands.first_card = hands.second_card as is_pair,
        ranks.card,
        if(ranks.card = 10, 16, 4)
        - (ranks.card = hands.first_card)::integer
        - (ranks.card = hands.second_card)::integer
        - (ranks.card = hands.upcard)::integer as left_in_deck,
        -- The hole card under a ten is no ace. Of the 48 cards that a draw leaves, 45 could be
        -- that card if an ace was drawn, and otherwise 44.
        left_in_deck * if(hands.upcard = 10 and ranks.card = 1, 45 / 44, 1) as likelihood
    from hands
    cross join generate_series(1, 10) as ranks (card)
),

-- First shortcut: the dealer's odds stay as they were before the player's draw.
standing as (
    select
        dealer.hand,
        totals.total,
        sum(
            dealer.probability
            * if(dealer.outcome = 'bust', 1, sign(totals.total - try_cast(dealer.outcome as int)))
        ) as ev
    from thorp_frozen_dealer as dealer
    cross join generate_series(12, 21) as totals (total)
    group by all
),

by_hand as (
    select
        draws.hand,
        draws.upcard,
        draws.total,
        draws.weight,
        draws.is_pair,
        weighted_avg(coalesce(drawn.ev, -1) - undrawn.ev, draws.likelihood) as gain
    from draws
    inner join standing as undrawn on draws.hand = undrawn.hand and draws.total = undrawn.total
    left join standing as drawn
        on draws.hand = drawn.hand and draws.total + draws.card = drawn.total
    group by all
),

members as (
    select
        *,
        unnest(['hand', 'two cards', if(is_pair, null, 'two cards, no pairs')]) as measure,
        unnest([hand, 'hard ' || total, 'hard ' || total]) as subject
    from by_hand
)

select
    measure,
    subject,
    upcard,
    weighted_avg(gain, weight) as hit_minus_stand
from members
where measure is not null
group by all
