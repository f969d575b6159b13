-- Systems whose counts cover more than every round, or where the chart beats best play.
select
    game,
    system
from counting_edges
group by all
having not (sum(frequency) <= 1 + 1e-9 and bool_and(isfinite(ev) and ev >= ev_chart - 1e-9))
