-- One row per simulation and measure. Each measure is a ratio of two totals. Its standard error
-- comes from how the batches scatter about it, since they are independent and rounds are not.
with staked as (
    select
        batches.*,
        batches.rounds - batches.watched as seated,
        bets.bet * batches.spots as stake,
        (bets.bet > 0)::integer as plays,
        (bets.bet > 0 and batches.spots > 1)::integer as spreads,
        -- The square of the spots' mean is made of each one's own square and the products of two.
        (batches.spots * batches.total_squared_payoff - batches.total_spot_squares)
        / greatest(batches.spots - 1, 1) as products
    from simulation_batches as batches
    inner join simulation_bets as bets using (simulation, count)
),

batch_totals as (
    select
        simulation,
        batch,
        sum(rounds)::double as dealt,
        sum(plays * seated)::double as played,
        sum(spreads * seated)::double as spread,
        sum(stake * seated) as first_bets,
        sum(stake * total_payoff) as won,
        sum(pow(stake, 2) * total_squared_payoff) as squares,
        [
            ('ev', won, first_bets),
            ('average_bet', first_bets, played),
            ('win_per_round', won, dealt),
            ('mean_square', squares, dealt),
            ('win', sum(plays * wins), played),
            ('push', sum(plays * pushes), played),
            ('lose', sum(plays * losses), played),
            ('played', played, dealt),
            ('win_per_round_played', won, played),
            ('played_square', squares, played),
            ('spot_mean', sum(plays * total_payoff), played),
            ('spot_square', sum(plays * total_spot_squares), played),
            ('spread_mean', sum(spreads * total_payoff), spread),
            ('spread_product', sum(spreads * products), spread)
        ]::struct(measure varchar, numerator double, denominator double)[] as measures
    from staked
    group by simulation, batch
),

ratios as (
    select
        simulation,
        batch,
        unnest(measures, recursive := true)  -- noqa: AL03
    from batch_totals
),

estimates as (
    select
        simulation,
        measure,
        count(*) as batches,
        sum(denominator) as total,
        sum(numerator) / sum(denominator) as estimate
    from ratios
    where denominator > 0
    group by simulation, measure
)

select
    estimates.simulation,
    estimates.measure,
    estimates.batches,
    estimates.estimate,
    sqrt(
        sum(
            pow(ratios.numerator - estimates.estimate * ratios.denominator, 2)
        ) * estimates.batches / nullif(estimates.batches - 1, 0)
    ) / estimates.total as standard_error
from ratios
inner join estimates using (simulation, measure)
group by
    estimates.simulation, estimates.measure, estimates.batches, estimates.estimate, estimates.total
