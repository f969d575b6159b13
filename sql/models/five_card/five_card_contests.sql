-- One row per cell of each contest's matrix game, in which the player chooses among the best
-- replies to the contest's dealers.
-- A cell is a pure equilibrium if it is the greatest of its column and the least of its row.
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
inner join five_card_entrants as entrants using (rules, dealer)
inner join five_card_entrants as expected
    on entrants.contest = expected.contest and replies.reply_to = expected.dealer
