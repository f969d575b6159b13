-- One row per card value, with its chance in an infinite shoe.
select
    least(card_rank, 10)::integer as card,
    count(*) / 13 as probability
from generate_series(1, 13) as ranks (card_rank)
group by all
