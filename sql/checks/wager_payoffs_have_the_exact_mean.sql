-- Wagers whose payoffs disagree with the engine's value of the chart.
with totals as (
    select
        wager,
        sum(probability) as probability,
        sum(probability * payoff) as mean
    from wager_payoffs
    group by wager
)

select wagers.wager
from wagers
left join totals using (wager)
where (
    abs(totals.probability - 1) < 1e-12
    and abs(totals.mean - coalesce(wagers.ev_chart, wagers.ev)) < 1e-12
) is not true
