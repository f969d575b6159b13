-- How often the dealer busts under each upcard
select
    upcard,
    round(probability, 4) as busts
from dealer_outcomes
where game = '6D H17 DA2 DAS SP4 NRSA NHSA PEEK LS 3:2' and outcome = 'bust'
order by upcard
