-- One row per game simulated with a fresh shoe each round, beside its chart's exact value.
select
    simulations.game,
    simulations.simulation,
    simulations.rounds,
    simulations.seed,
    games.ev_chart,
    simulations.ev,
    simulations.standard_error,
    simulations.sd,
    simulations.sd_error,
    simulations.win,
    simulations.win_error,
    simulations.push,
    simulations.push_error,
    simulations.lose,
    simulations.lose_error,
    (simulations.ev - games.ev_chart) / nullif(simulations.standard_error, 0) as errors_apart
from simulations
inner join games using (game)
where simulations.cut_card is null and simulations.system is null
