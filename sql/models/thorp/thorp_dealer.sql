-- Table 1. One row per game, upcard and way the dealer ends, with only the upcard out of the shoe.
-- A null upcard is the overall row.
select
    outcomes.game,
    outcomes.upcard,
    outcomes.outcome,
    weighted_avg(outcomes.probability, upcards.probability) as probability
from dealer_outcomes as outcomes
inner join thorp_games using (game)
inner join upcard_values as upcards using (game, upcard)
group by
    grouping sets (
        (outcomes.game, outcomes.upcard, outcomes.outcome), (outcomes.game, outcomes.outcome)
    )
