-- One row per wager: its edge, which is exact, and the spread of its payoffs.
with moments as (
    select
        wager,
        sum(chances.probability * (chances.payoff - sources.ev) ^ 2) as variance,
        sum(chances.probability * (chances.payoff - sources.ev) ^ 3) as third,
        sum(chances.probability * (chances.payoff - sources.ev) ^ 4) as fourth
    from wager_chances as chances
    inner join wager_sources as sources using (wager)
    group by all
)

select
    sources.*,
    -sources.ev as house_edge,
    1 + sources.ev as return_to_player,
    sqrt(moments.variance) as sd,
    -- Fixing the mean removes the part of the variance's error that goes with it.
    sqrt(
        greatest(moments.fourth - moments.variance ^ 2 - moments.third ^ 2 / moments.variance, 0)
        / sources.sample
    ) / (2 * sd) as sd_error,
    sd / sqrt(sources.sample) as simulated_ev_error
from wager_sources as sources
inner join moments using (wager)
