-- One row per simulation: what was played, and what came of it.
with measures as (
    select
        simulation,
        coalesce(any_value(batches) filter (where measure = 'ev'), 0) as batches,
        any_value(estimate) filter (where measure = 'ev') as ev,
        any_value(standard_error) filter (where measure = 'ev') as standard_error,
        any_value(estimate) filter (where measure = 'win_per_round') as win_per_round,
        any_value(standard_error) filter (where measure = 'win_per_round') as win_per_round_error,
        any_value(estimate) filter (where measure = 'mean_square') as mean_square,
        any_value(standard_error) filter (where measure = 'mean_square') as mean_square_error,
        any_value(estimate) filter (where measure = 'win') as win,
        any_value(standard_error) filter (where measure = 'win') as win_error,
        any_value(estimate) filter (where measure = 'push') as push,
        any_value(standard_error) filter (where measure = 'push') as push_error,
        any_value(estimate) filter (where measure = 'lose') as lose,
        any_value(standard_error) filter (where measure = 'lose') as lose_error
    from simulation_estimates
    group by simulation
),

spreads as (
    select
        simulation,
        sqrt(greatest(mean_square - pow(win_per_round, 2), 0)) as sd,
        mean_square_error / nullif(2 * sd, 0) as sd_error
    from measures
),

volumes as (
    select
        simulation,
        sum(rounds)::bigint as rounds,
        sum(if(bet > 0, rounds, 0))::bigint as rounds_played,
        sum(bet * rounds order by count) / nullif(rounds_played, 0) as average_bet
    from simulation_counts
    group by simulation
)

select
    setups.simulation,
    setups.game,
    setups.seed,
    setups.cut_card,
    setups.seats,
    setups.seat,
    setups.system,
    setups.count_kind,
    setups.indices,
    setups.insurance,
    setups.deck_estimation,
    setups.rounding,
    volumes.rounds,
    volumes.rounds_played,
    measures.batches,
    volumes.average_bet,
    measures.ev,
    measures.standard_error,
    spreads.sd,
    spreads.sd_error,
    measures.win_per_round,
    measures.win_per_round_error,
    measures.win,
    measures.win_error,
    measures.push,
    measures.push_error,
    measures.lose,
    measures.lose_error
from simulation_setups as setups
inner join volumes using (simulation)
inner join measures using (simulation)
inner join spreads using (simulation)
