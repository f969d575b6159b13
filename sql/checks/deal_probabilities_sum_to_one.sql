-- Games whose two-card deals do not sum to 1.
select game
from hand_values
where cards = 2
group by all
having not abs(sum(probability) - 1) < 1e-12
