-- One row per simulation, batch of shoes and count, at a bet of one unit over all the spots.
-- A round that was only watched has no payoff.
with round_totals as (
    select
        simulation,
        batch,
        count,
        sum(rounds)::bigint as rounds,
        sum(if(payoff > 0, rounds, 0))::bigint as wins,
        sum(if(payoff = 0, rounds, 0))::bigint as pushes,
        sum(if(payoff < 0, rounds, 0))::bigint as losses,
        coalesce(sum(rounds * payoff), 0) as total_payoff,
        coalesce(sum(rounds * payoff * payoff), 0) as total_squared_payoff,
        sum(if(payoff is null, rounds, 0))::bigint as watched
    from simulation_tallies
    group by simulation, batch, count
),

spot_totals as (
    select
        simulation,
        batch,
        count,
        sum(hands * payoff * payoff) as squares
    from simulation_spot_tallies
    group by simulation, batch, count
)

select
    round_totals.*,
    simulation_spots.spots,
    coalesce(spot_totals.squares / simulation_spots.spots, round_totals.total_squared_payoff)
        as total_spot_squares
from round_totals
inner join simulation_spots using (simulation, count)
left join spot_totals using (simulation, batch, count)
