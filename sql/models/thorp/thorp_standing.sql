-- Table 3. One row per game, upcard and total: the value of standing, straight from table 1, so
-- the player's cards stay in the shoe. The least total stands for all below it too.
with outcomes as (
    select
        outcomes.*,
        starts.is_peeked,
        min(try_cast(outcomes.outcome as integer)) over (partition by game) as least_total
    from dealer_outcomes as outcomes
    inner join thorp_games using (game)
    inner join rule_sets using (game)
    inner join game_cases using (game_id, dealer)
    inner join starts using (column_id)
)

select
    outcomes.game,
    outcomes.upcard,
    totals.total::integer as total,
    sum(
        if(outcomes.is_peeked, outcomes.probability_no_natural, outcomes.probability)
        * case
            when outcomes.outcome = 'bust' then 1
            when outcomes.outcome in ('natural', 'five') then -1
            else sign(totals.total - outcomes.outcome::integer)
        end
    ) as ev
from outcomes
inner join generate_series(11, 21) as totals (total) on totals.total >= outcomes.least_total - 1
group by all
