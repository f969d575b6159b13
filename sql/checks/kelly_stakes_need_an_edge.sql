-- Kelly stakes that are above zero without an edge, or zero with one.
select wagers.wager
from wagers
inner join kelly_stakes using (wager)
where (kelly_stakes.fraction > 0) != (wagers.ev > 0)
