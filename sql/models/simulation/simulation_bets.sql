-- One row per simulation and count that came up: the ramp's bet there.
with counts as (
    select distinct
        simulation,
        count
    from simulation_tallies
)

select
    counts.simulation,
    counts.count,
    coalesce(
        arg_max(ramps.bet, ramps.from_count) filter (where ramps.from_count <= counts.count),
        arg_min(ramps.bet, ramps.from_count)
    ) as bet
from counts
inner join simulation_ramps as ramps on counts.simulation = ramps.simulation
group by counts.simulation, counts.count
