-- One row per unbusted hand of two to five cards, known by total, softness and card count,
-- with the number of the 13^5 sequences that begin with such a hand.
with beginnings as (
    select
        sequences,
        unnest([2, 3, 4, 5]) as cards,
        unnest([total_2, total_3, total_4, total_5]) as total,
        unnest([hard_2, hard_3, hard_4, hard_5]) as hard_total
    from five_card_running_totals
)

select
    total::integer as total,
    total > hard_total as is_soft,
    cards,
    sum(sequences)::integer as sequences,
    sum(sequences) / 13 ** 5 as probability
from beginnings
where total <= 21
group by all
