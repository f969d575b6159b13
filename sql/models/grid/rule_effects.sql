-- One row per deck count and change of one rule: its worth alone, and its range over the grid.
select
    decks,
    rule,
    token,
    base_token,
    any_value(base_game) filter (where departures = 1) as base_game,
    any_value(effect) filter (where departures = 1) as effect,
    min(effect) as least_effect,
    max(effect) as greatest_effect
from rule_steps
group by decks, rule, token, base_token
