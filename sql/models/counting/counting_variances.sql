-- One row per count of one simulation: the variance of a round at a bet of one unit.
-- Its error comes from the fourth moment, with the rounds at one count taken as independent.
with deviations as (
    select
        count,
        payoff,
        rounds,
        payoff - sum(payoff * rounds) over by_count / sum(rounds) over by_count
            as deviation
    from simulation_payoffs
    window by_count as (partition by count)
),

moments as (
    select
        count,
        sum(rounds)::bigint as rounds,
        sum(rounds * deviation ** 2) / sum(rounds) as variance,
        sum(rounds * deviation ** 4) / sum(rounds) as fourth
    from deviations
    group by count
)

select
    count,
    rounds,
    variance,
    sqrt((fourth - variance ** 2) / rounds) as variance_error
from moments
-- Fewer rounds may hold no split or double, and then understate their own error.
where rounds >= 100
