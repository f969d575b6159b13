-- One row per game, upcard and way the dealer can end. Only the upcard is out of the shoe.
with named as (
    select
        rules.game,
        hands.upcard,
        case
            when hands.total > 21 then 'bust'
            when hands.total = 21 and hands.cards = 2 then 'natural'
            when rules.five_card_rule and hands.cards = 5 then 'five'
            else hands.total::varchar
        end as outcome,
        hands.probability
    from dealer_hands as hands
    inner join rule_sets as rules using (enumeration)
),

summed as (
    select
        game,
        upcard,
        outcome,
        sum(probability) as probability
    from named
    group by all
),

upcards as (
    select distinct
        game,
        upcard
    from summed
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
        upcards.upcard,
        outcomes.outcome,
        coalesce(summed.probability, 0) as probability,
        if(outcomes.outcome = 'natural', 0, coalesce(summed.probability, 0)) as unnatural
    from upcards
    inner join outcomes using (game)
    left join summed using (game, upcard, outcome)
)

select
    * exclude (unnatural),
    unnatural / nullif(sum(unnatural) over (partition by game, upcard), 0) as probability_no_natural
from every_cell
