-- One row per contest and dealer that the house may choose in it, with the contest's set of rules.
with contests (contest, rules, least_total, greatest_total, may_hit_soft) as (
    values
    ('16 or 17', 'paper', 16, 17, false),
    ('12 to 19', 'paper', 12, 19, false),
    ('12 to 19 or H17', 'paper', 12, 19, true),
    ('16 or 17, added rules', 'added', 16, 17, false),
    ('12 to 19, added rules', 'added', 12, 19, false)
)

select
    contests.contest,
    contests.rules,
    dealers.dealer
from contests
inner join five_card_dealers as dealers
    on dealers.stands_on between contests.least_total and contests.greatest_total
where contests.may_hit_soft or not dealers.hits_soft
