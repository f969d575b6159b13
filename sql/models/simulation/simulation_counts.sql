-- One row per simulation and count before the deal, at a bet of one unit.
with totals as (
    select
        simulation,
        count,
        sum(rounds)::bigint as rounds,
        sum(rounds) / sum(sum(rounds)) over (partition by simulation) as frequency,
        sum(total_payoff order by batch) / sum(rounds) as ev,
        sum(total_squared_payoff order by batch) / sum(rounds) as mean_square
    from simulation_batches
    group by simulation, count
),

scatter as (
    select
        batches.simulation,
        batches.count,
        count(*) as batches,
        sum(
            pow(batches.total_payoff - totals.ev * batches.rounds, 2) order by batches.batch
        ) as squared_residuals
    from simulation_batches as batches
    inner join totals using (simulation, count)
    group by batches.simulation, batches.count
)

select
    totals.simulation,
    totals.count,
    totals.rounds,
    totals.frequency,
    bets.bet,
    totals.ev,
    sqrt(scatter.squared_residuals * scatter.batches / nullif(scatter.batches - 1, 0))
    / totals.rounds as standard_error,
    sqrt(greatest(totals.mean_square - pow(totals.ev, 2), 0)) as sd
from totals
inner join scatter using (simulation, count)
inner join simulation_bets as bets using (simulation, count)
