-- One row per deck count and pair of changes from the base game: their worth apart and together.
with both_changed as (
    select
        later.decks,
        later.token,
        earlier.token as other_token,
        earlier.effect as other_effect,
        earlier.effect + later.effect as together
    from rule_steps as later
    inner join rule_steps as earlier on later.base_game = earlier.game
    where later.departures = 2 and later.token < earlier.token
)

select
    pairs.decks,
    pairs.token,
    pairs.other_token,
    alone.effect + pairs.other_effect as apart,
    pairs.together,
    pairs.together - apart as interaction
from both_changed as pairs
inner join rule_effects as alone
    on pairs.decks is not distinct from alone.decks and pairs.token = alone.token
