-- One row per play, chart row and upcard: each action's unconditional value, averaged by
-- probability over the row's two-card hands. Pairs belong to their own rows only.
select
    play_id,
    chart_row,
    upcard,
    weighted_avg(p_natural, probability) as p_natural,
    weighted_avg(stand, probability) as stand,
    weighted_avg(hit, probability) as hit,
    weighted_avg(doubled, probability) as doubled,
    weighted_avg(split, probability) as split,
    weighted_avg(surrender, probability) as surrender
from opening_values
where not is_natural
group by all
