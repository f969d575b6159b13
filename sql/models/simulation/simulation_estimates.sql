-- One row per simulation and measure. Each measure is a ratio of two totals. Its standard error
-- comes from how the batches scatter about it, since they are independent and rounds are not.
with batch_totals as (
    select
        batches.simulation,
        batches.batch,
        sum(batches.rounds) as dealt,
        sum(if(bets.bet > 0, batches.rounds, 0)) as played,
        sum(if(bets.bet > 0, batches.wins, 0)) as wins,
        sum(if(bets.bet > 0, batches.pushes, 0)) as pushes,
        sum(if(bets.bet > 0, batches.losses, 0)) as losses,
        sum(bets.bet * batches.rounds order by batches.count) as staked,
        sum(bets.bet * batches.total_payoff order by batches.count) as won,
        sum(pow(bets.bet, 2) * batches.total_squared_payoff order by batches.count) as squares
    from simulation_batches as batches
    inner join simulation_bets as bets using (simulation, count)
    group by batches.simulation, batches.batch
),

ratios as (
    select
        simulation,
        batch,
        unnest(['ev', 'win_per_round', 'mean_square', 'win', 'push', 'lose']) as measure,
        unnest([won, won, squares, wins, pushes, losses]::double[]) as numerator,
        unnest([staked, dealt, dealt, played, played, played]::double[]) as denominator
    from batch_totals
),

estimates as (
    select
        simulation,
        measure,
        count(*) as batches,
        sum(denominator order by batch) as total,
        sum(numerator order by batch) / sum(denominator order by batch) as estimate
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
            pow(ratios.numerator - estimates.estimate * ratios.denominator, 2) order by ratios.batch
        ) * estimates.batches / nullif(estimates.batches - 1, 0)
    ) / estimates.total as standard_error
from ratios
inner join estimates using (simulation, measure)
group by
    estimates.simulation, estimates.measure, estimates.batches, estimates.estimate, estimates.total
