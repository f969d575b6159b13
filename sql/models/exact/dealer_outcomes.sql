-- One row per game, upcard and way the dealer can end. Only the upcard is out of the shoe.
with summed as (
    select
        rule_sets.game,
        game_cases.dealer,
        hands.outcome,
        sum(starts.probability * hands.probability) as probability
    from dealer_hands as hands
    inner join starts using (start_id)
    inner join game_cases using (column_id)
    inner join rule_sets using (game_id)
    group by all
),

upcards as (
    select
        game,
        dealer,
        sum(probability) as total
    from summed
    group by all
),

outcomes as (
    select distinct
        game,
        outcome
    from summed
),

-- Every upcard lists every outcome of its game, the impossible ones at zero.
every_cell as (
    select
        game,
        upcards.dealer,
        upcard_of(upcards.dealer) as upcard,
        outcomes.outcome,
        coalesce(summed.probability, 0) / upcards.total as probability,
        if(outcomes.outcome = 'natural', 0, coalesce(summed.probability, 0)) as unnatural
    from upcards
    inner join outcomes using (game)
    left join summed using (game, dealer, outcome)
)

select
    * exclude (unnatural),
    unnatural / nullif(sum(unnatural) over (partition by game, dealer), 0) as probability_no_natural
from every_cell
