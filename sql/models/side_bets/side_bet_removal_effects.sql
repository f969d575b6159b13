-- One row per game, pay table and value: the mean effect of removing a card of that value.
select
    bet,
    game,
    pay_table,
    card,
    fsum(held * effect) / sum(held) as effect
from side_bet_card_effects
group by all
