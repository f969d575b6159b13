-- One row per simulation, batch of shoes and count, at a bet of one unit.
-- Here and downstream, sums of fractions are ordered so that a seed always gives the same bits.
select
    simulation,
    batch,
    count,
    sum(rounds)::bigint as rounds,
    sum(if(payoff > 0, rounds, 0))::bigint as wins,
    sum(if(payoff = 0, rounds, 0))::bigint as pushes,
    sum(if(payoff < 0, rounds, 0))::bigint as losses,
    sum(rounds * payoff order by payoff) as total_payoff,
    sum(rounds * payoff * payoff order by payoff) as total_squared_payoff
from simulation_tallies
group by simulation, batch, count
