-- How often the dealer busts under each upcard
select
    upcard,
    round(probability, 4) as busts
from dealer_outcomes
where game = (select min(listed.game) from dealer_outcomes as listed) and outcome = 'bust'
order by upcard;
