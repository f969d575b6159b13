-- One row per set of rules, dealer that the player expects and dealer that the player meets:
-- the ev of the best reply to the first against the second.
with chosen as (
    select
        rules,
        strategy,
        upcard,
        total,
        is_soft,
        first_action
    from five_card_openings
    where strategy = dealer
    qualify
        row_number() over (
            partition by rules, strategy, upcard, total, is_soft
            order by round(ev, 12) desc, first_action != 'play', first_action asc
        ) = 1
)

select
    openings.rules,
    openings.strategy as reply_to,
    openings.dealer,
    sum(deals.probability * openings.ev) as ev
from five_card_openings as openings
inner join chosen using (rules, strategy, upcard, total, is_soft, first_action)
inner join five_card_deals as deals using (upcard, total, is_soft)
group by all
