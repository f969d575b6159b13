-- One row per dealer: how a round of the paper's game ends under best play.
-- A round depends on nine cards at most, so its ev is a whole number over 13^9.
with played as (
    select
        hands.dealer,
        deals.probability,
        deals.is_natural,
        if(hands.best = 'hit', hands.hit_win, hands.stand_win) as win,
        if(hands.best = 'hit', hands.hit_push, hands.stand_push) as push
    from five_card_deals as deals
    inner join five_card_values as hands using (upcard, total, is_soft, cards)
),

rounds as (
    select
        dealer,
        sum(probability * win) as win,
        sum(probability * win) filter (where is_natural) as win_with_natural,
        sum(probability * push) as push
    from played
    group by dealer
)

select
    dealer,
    win,
    win_with_natural,
    push,
    1 - win - push as lose,
    2 * win + push - 1 as ev,
    round(ev * 13 ** 9)::bigint as ev_numerator
from rounds
