-- One row per exact wager with an edge and multiple of its Kelly stake: expected log growth.
with multipliers as (
    select steps.step / 20 as multiplier from generate_series(0, 50) as steps (step)
),

stakes as (
    select
        kelly_stakes.wager,
        multipliers.multiplier,
        multipliers.multiplier * kelly_stakes.fraction as fraction
    from kelly_stakes
    inner join wager_sources using (wager)
    cross join multipliers
    where
        kelly_stakes.multiplier = 1 and kelly_stakes.overestimate = 1
        and wager_sources.distribution = 'exact' and wager_sources.ev > 0
)

select
    stakes.*,
    sum(chances.probability * ln(1 + stakes.fraction * chances.payoff)) as growth
from stakes
inner join wager_chances as chances using (wager)
group by all
