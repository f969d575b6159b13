-- One row per variant and step on the way to it from plain blackjack: what the step adds.
select
    *,
    ev - lag(ev) over (partition by game order by step) as effect
from variant_ways
