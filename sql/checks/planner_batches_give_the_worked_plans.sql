-- Worked plans whose win is not what their bets make of the batches that the page reads.
select
    game,
    system,
    penetration
from planner_plans
inner join planner_counts using (game, system, penetration)
inner join planner_batches using (game, system, penetration, count)
group by
    game, system, penetration, planner_plans.rounds, planner_plans.pace, planner_plans.win_per_hour
having
    sum(planner_batches.rounds) != planner_plans.rounds
    or abs(
        sum(planner_counts.bet * planner_batches.total_payoff) / planner_plans.rounds
        - planner_plans.win_per_hour / planner_plans.pace
    ) > 1e-9
