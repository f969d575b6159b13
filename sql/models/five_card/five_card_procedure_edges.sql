-- One row per strategy played against the dealer who stands on 17, in the true game:
-- the exact strategy, and the paper's procedure run on its printed counts and on the right ones.
with rounds as (
    select
        played.strategy,
        sum(deals.probability * played.win) as win,
        sum(deals.probability * played.push) as push,
        sum(deals.probability * played.ev) as ev
    from five_card_strategy_values as played
    inner join five_card_deals as deals using (upcard, total, is_soft)
    where
        played.dealer = 'S17'
        and (
            played.strategy = 'S17'
            or played.strategy in (select five_card_procedure.strategy from five_card_procedure)
        )
    group by all
)

select
    if(strategy = 'S17', 'exact', strategy) as strategy,
    win,
    push,
    1 - win - push as lose,
    ev,
    max(ev) over () - ev as cost
from rounds
