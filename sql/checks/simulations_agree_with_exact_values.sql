-- Games whose simulated and exact values are further apart than chance could put them.
select
    game,
    ev,
    ev_chart,
    errors_apart
from simulated_checks
where rounds >= 100000 and abs(errors_apart) > 6
