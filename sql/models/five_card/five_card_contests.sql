-- One row per cell of each matrix game. A contest names the rules and the dealers that the house
-- may choose from; the player chooses among the best replies to those dealers.
-- A cell is a pure equilibrium if it is the greatest of its column and the least of its row.
with contests (contest, rules, least_total, greatest_total, may_hit_soft) as (
    values
    ('16 or 17', 'paper', 16, 17, false),
    ('12 to 19', 'paper', 12, 19, false),
    ('12 to 19 or H17', 'paper', 12, 19, true),
    ('16 or 17, added rules', 'added', 16, 17, false),
    ('12 to 19, added rules', 'added', 12, 19, false)
),

entrants as (
    select
        contests.contest,
        contests.rules,
        dealers.dealer
    from contests
    inner join five_card_dealers as dealers
        on dealers.stands_on between contests.least_total and contests.greatest_total
    where contests.may_hit_soft or not dealers.hits_soft
)

select
    entrants.contest,
    replies.reply_to,
    replies.dealer,
    replies.ev,
    not beats(max(replies.ev) over (partition by entrants.contest, replies.dealer), replies.ev)
    and not beats(
        replies.ev, min(replies.ev) over (partition by entrants.contest, replies.reply_to)
    ) as is_equilibrium
from five_card_replies as replies
inner join entrants using (rules, dealer)
inner join entrants as expected
    on entrants.contest = expected.contest and replies.reply_to = expected.dealer
