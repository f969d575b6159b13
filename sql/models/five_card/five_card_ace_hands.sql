-- One row per total (aces as 1) and card count of a hand whose ace can count 11.
-- The shares of four and of five cards are the paper's ap and bp.
with counted as (
    select
        total - 10 as hard_total,
        cards,
        sequences
    from five_card_hands
    where is_soft
)

select
    printed.hard_total::integer as hard_total,
    printed.cards::integer as cards,
    printed.sequences::integer as printed,
    coalesce(counted.sequences, 0) as exact,
    exact / sum(exact) over (partition by printed.hard_total) as share
from five_card_printed_ace_hands as printed
left join counted using (hard_total, cards)
