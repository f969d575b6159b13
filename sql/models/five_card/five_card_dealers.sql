-- One row per dealer: the paper's thresholds 12 to 19, and the casinos' dealer who hits soft 17.
with dealers as (
    select
        stands_on::integer as stands_on,
        false as hits_soft
    from generate_series(12, 19) as thresholds (stands_on)
    union all
    select
        17 as stands_on,
        true as hits_soft
)

select
    if(hits_soft, 'H', 'S') || stands_on as dealer,
    stands_on,
    hits_soft,
    stands_on + hits_soft::integer as stands_on_soft
from dealers
