-- Table 3. One row per game, upcard and total: the value of standing, straight from table 1, so
-- the player's cards stay in the shoe. The least total stands for all below it too.
select
    outcomes.game,
    outcomes.upcard,
    totals.total::integer as total,
    sum(
        if(rules.peek, outcomes.probability_no_natural, outcomes.probability)
        * case
            when outcomes.outcome = 'bust' then 1
            when outcomes.outcome in ('natural', 'five') then -1
            else sign(totals.total - outcomes.outcome::integer)
        end
    ) as ev
from dealer_outcomes as outcomes
inner join thorp_games using (game)
inner join rule_sets as rules using (game)
inner join generate_series(11, 21) as totals (total) on totals.total >= rules.dealer_stands_on - 1
group by all
