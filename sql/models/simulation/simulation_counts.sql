-- One row per simulation and count before the deal, at a bet of one unit.
with totals as (
    select
        simulation,
        count,
        sum(rounds)::bigint as rounds,
        sum(rounds) / sum(sum(rounds)) over (partition by simulation) as frequency,
        sum(watched)::bigint as watched,
        any_value(spots) as spots,
        nullif(sum(rounds - watched), 0) as seated,
        sum(total_payoff) / seated as ev,
        sum(total_squared_payoff) / seated as mean_square
    from simulation_batches
    group by simulation, count
),

scatter as (
    select
        batches.simulation,
        batches.count,
        count(*) as batches,
        sum(
            pow(batches.total_payoff - totals.ev * (batches.rounds - batches.watched), 2)
        ) as squared_residuals
    from simulation_batches as batches
    inner join totals using (simulation, count)
    where batches.rounds > batches.watched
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
    / totals.seated as standard_error,
    standard_deviation(totals.ev, totals.mean_square) as sd,
    totals.watched,
    totals.spots
from totals
left join scatter using (simulation, count)
inner join simulation_bets as bets using (simulation, count)
