-- One row per game, hand and start where the exact cards call for another play than the chart's.
with charted as (
    select
        hands.*,
        action_taken(cells.code, stand, hit, doubled, split, surrender, zap) as chart_action
    from hand_values as hands
    inner join chart_columns using (game_id, dealer)
    inner join chart_cells as cells using (cells_id, row_id)
    where hands.probability > 0
),

compared as (
    select
        *,
        value_of(best, ev_stand, ev_hit, ev_double, ev_split, ev_surrender, ev_zap)
        - value_of(chart_action, ev_stand, ev_hit, ev_double, ev_split, ev_surrender, ev_zap)
            as gain
    from charted
)

select
    *,
    gain * p_played as gain_per_round
from compared
where beats(gain, 0)
