-- One row per progression and band of results 100 wide: the share of sessions that end in it.
with banded as (
    select
        progression,
        100 * floor(result / 100 + 0.5) as result
    from progression_sessions
),

bands as (
    select unnest(generate_series(min(result)::bigint, max(result)::bigint, 100)) as result
    from banded
),

totals as (
    select
        progression,
        count(*) as sessions
    from banded
    group by all
)

select
    totals.progression,
    bands.result,
    count(banded.result) / totals.sessions as probability,
    sqrt(probability * (1 - probability) / totals.sessions) as probability_error
from totals
cross join bands
left join banded on totals.progression = banded.progression and bands.result = banded.result
group by totals.progression, totals.sessions, bands.result
