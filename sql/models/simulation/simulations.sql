-- One row per simulation: what was played, and what came of it.
with measures as (
    select
        simulation,
        coalesce(any_value(batches) filter (where measure = 'ev'), 0) as batches,
        map(list(measure), list(estimate)) as mean,
        map(list(measure), list(standard_error)) as error
    from simulation_estimates
    group by simulation
),

figures as (
    select
        simulation,
        batches,
        mean['ev'] as ev,
        error['ev'] as standard_error,
        standard_deviation(mean['win_per_round'], mean['mean_square']) as sd,
        error['mean_square'] / nullif(2 * sd, 0) as sd_error,
        mean['win_per_round'] as win_per_round,
        error['win_per_round'] as win_per_round_error,
        mean['win'] as win,
        error['win'] as win_error,
        mean['push'] as push,
        error['push'] as push_error,
        mean['lose'] as lose,
        error['lose'] as lose_error,
        error['average_bet'] as average_bet_error,
        mean['played'] as played,
        error['played'] as played_error,
        mean['win_per_round_played'] as win_per_round_played,
        error['win_per_round_played'] as win_per_round_played_error,
        standard_deviation(win_per_round_played, mean['played_square']) as sd_per_round_played,
        error['played_square'] / nullif(2 * sd_per_round_played, 0) as sd_per_round_played_error,
        mean['spot_square'] - pow(mean['spot_mean'], 2) as variance,
        error['spot_square'] as variance_error,
        mean['spread_product'] - pow(mean['spread_mean'], 2) as covariance,
        error['spread_product'] as covariance_error
    from measures
),

volumes as (
    select
        simulation,
        sum(rounds)::bigint as rounds,
        sum(if(bet > 0, rounds - watched, 0))::bigint as rounds_played,
        sum(bet * spots * (rounds - watched)) / nullif(rounds_played, 0)
            as average_bet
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
    figures.batches,
    volumes.average_bet,
    figures.* exclude (simulation, batches),
    figures.win_per_round * setups.pace as win_per_hour,
    figures.win_per_round_error * setups.pace as win_per_hour_error,
    figures.sd * sqrt(setups.pace) as sd_per_hour,
    figures.sd_error * sqrt(setups.pace) as sd_per_hour_error,
    setups.pace,
    setups.spots,
    setups.enter,
    setups.leave,
    setups.gain_kept,
    setups.initial_running_count
from simulation_setups as setups
inner join volumes using (simulation)
inner join figures using (simulation)
