-- One row per simulation, count before the deal, and payoff per unit of first bet.
select
    simulation,
    count,
    payoff,
    sum(rounds)::bigint as rounds
from simulation_tallies
where payoff is not null
group by simulation, count, payoff
