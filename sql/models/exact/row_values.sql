-- One row per play, chart row and upcard: each action's unconditional value, averaged by
-- probability over the row's two-card hands. Pairs belong to their own rows only.
-- An action is legal with all of a row's hands or with none.
select
    play_id,
    chart_row,
    upcard,
    sum(probability * p_natural) / sum(probability) as p_natural,
    sum(probability * stand) / sum(probability) as stand,
    sum(probability * hit) / sum(probability) as hit,
    sum(probability * doubled) / sum(probability) as doubled,
    sum(probability * split) / sum(probability) as split,
    sum(probability * surrender) / sum(probability) as surrender
from opening_values
where not is_natural
group by all
