-- One row per play and row of totals that has hands: each action's value as shown.
-- Values average the hands that lead the row. Where there are none, or where longer hands overturn
-- their verdict, hit and stand average all hands of the total, as the chart does.
-- A total that takes more cards than its row names, such as hard 21, has the values of the fewest.
with nearest as (
    select
        means.play_id,
        kin.row_id,
        arg_min(kin.kin_id, kin.place) as kin_id,
        arg_min(kin.is_ancestor, kin.place) as is_ancestor
    from total_means as means
    inner join row_kin as kin on means.row_id = kin.kin_id
    where means.is_reached
    group by all
)

select
    nearest.play_id,
    nearest.row_id,
    chart_rows.min_cards > 2 or means.leading_stand is null
    or (cells.code in ('H', 'S') and means.hits != beats(means.leading_hit, means.leading_stand))
        as needs_longer,
    if(needs_longer, means.p_over, means.leading_p_over) as p_drawing_over,
    as_shown(if(needs_longer, means.stand, means.leading_stand), p_drawing_over) as stand,
    as_shown(if(needs_longer, means.hit, means.leading_hit), p_drawing_over) as hit,
    as_shown(means.leading_doubled, means.leading_p_over) as "double",
    as_shown(means.leading_surrender, means.leading_p_over) as surrender
from nearest
inner join total_cells as cells using (play_id, row_id)
inner join total_means as means on nearest.play_id = means.play_id and nearest.kin_id = means.row_id
inner join chart_rows on nearest.kin_id = chart_rows.row_id
where nearest.kin_id = nearest.row_id or not nearest.is_ancestor
