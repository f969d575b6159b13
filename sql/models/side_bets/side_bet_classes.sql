-- One row per game and class of deals: those of one start that miss the same lines.
select
    game_id,
    start_id,
    coalesce(missed, 0) as missed,
    sum(ways) as ways,
    fsum(probability) as probability
from side_bet_deals
left join side_bet_misses using (deal_id)
group by all
