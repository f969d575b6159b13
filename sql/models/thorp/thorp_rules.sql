-- Table 9-2. One row per game and change of one rule. Play is the best under the changed rules.
select
    changed.game,
    changed.position,
    changed.old_rule,
    changed.new_rule,
    changed.ev,
    changed.ev - unchanged.ev as effect
from thorp_changed_rules as changed
inner join thorp_edges as unchanged using (game)
where unchanged.upcard is null
