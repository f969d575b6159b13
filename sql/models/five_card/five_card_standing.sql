-- One row per dealer, upcard and hand: the chances to win (W) and to push (D) by standing.
-- Hands are ranked on one scale: a bust, the totals, a natural, the dealer's five cards,
-- and the player's five cards, which win before the dealer plays.
with dealer_hands as (
    select
        *,
        case outcome
            when 'bust' then 0
            when 'natural' then 22
            when 'five' then 23
            else outcome::integer
        end as strength
    from five_card_dealer_counts
),

player_hands as (
    select
        total,
        is_soft,
        cards,
        case
            when cards = 5 then 24
            when cards = 2 and total = 21 then 22
            else total
        end as strength
    from five_card_hands
)

select
    dealers.dealer,
    dealers.upcard,
    players.total,
    players.is_soft,
    players.cards,
    sum(if(players.strength > dealers.strength, dealers.sequences, 0)) / 13 ** 4 as win,
    sum(if(players.strength = dealers.strength, dealers.sequences, 0)) / 13 ** 4 as push
from dealer_hands as dealers
cross join player_hands as players
group by all
