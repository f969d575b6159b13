-- One row per game and pay table: the bet's price.
with lines as (
    select
        *,
        fsum("return") over (partition by game_id, pay_table) as ev
    from side_bet_lines
)

select
    bet,
    game_id,
    game,
    pay_table,
    ev,
    sqrt(fsum(probability * (pays - ev) ** 2)) as sd,
    fsum(if(pays > 0, probability, 0)) as hit_frequency
from lines
group by all
