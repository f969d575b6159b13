-- One row per case and row of pairs: the cell's code.
-- A pair that the shoe cannot deal copies the row above it, or else hits or stands as its total.
with decided as (
    select
        case_id,
        row_id,
        best_action(stand, hit, doubled, split, surrender) as chosen,
        best_action(stand, hit, null, if(chosen = 'surrender', split, null), null) as fallback
    from pair_means
),

codes as (
    select
        decided.case_id,
        kin.row_id,
        arg_min(chart_code(decided.chosen, decided.fallback), kin.place) as code
    from decided
    inner join row_kin as kin on decided.row_id = kin.kin_id
    where kin.is_ancestor
    group by all
)

select
    cases.case_id,
    chart_rows.row_id,
    coalesce(codes.code, if(totals.hits, 'H', 'S')) as code
from case_splits as cases
inner join total_means as totals using (play_id)
inner join chart_rows on totals.row_id = chart_rows.total_row_id
left join codes on cases.case_id = codes.case_id and chart_rows.row_id = codes.row_id
where cases.pair = 1 and chart_rows.row_id != chart_rows.total_row_id
