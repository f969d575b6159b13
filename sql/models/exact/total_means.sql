-- One row per play and row of totals: each action's mean value, and whether the chart hits.
-- Hitting is judged over all of a row's hands, and other choices over those that lead it.
-- A row that no hand reaches goes by its nearest kin, or else plays like the dealer.
with means as (
    select
        play_id,
        row_id,
        may_double,
        may_surrender,
        weight > 0 as is_reached,
        columns('^(p_over|stand|hit)$') / nullif(weight, 0),
        columns('^leading_') / nullif(leading_weight, 0)
    from cell_sums
),

verdicts as (
    select
        means.play_id,
        kin.row_id,
        arg_min(beats(means.hit, means.stand), kin.place) as hits
    from means
    inner join row_kin as kin on means.row_id = kin.kin_id
    where means.is_reached
    group by all
)

select
    means.*,
    coalesce(verdicts.hits, chart_rows.hits_by_custom) as hits
from means
inner join chart_rows using (row_id)
left join verdicts using (play_id, row_id)
where chart_rows.total_row_id = chart_rows.row_id
