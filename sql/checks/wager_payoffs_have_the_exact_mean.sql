-- Wagers whose payoffs do not sum to 1, or whose mean is not the exact edge.
select wagers.wager
from wagers
inner join wager_payoffs as payoffs using (wager)
group by wagers.wager, wagers.ev
having not (
    abs(sum(payoffs.probability) - 1) < 1e-12
    and abs(sum(payoffs.probability * payoffs.payoff) - wagers.ev) < 1e-12
)
