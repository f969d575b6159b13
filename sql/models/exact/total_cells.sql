-- One row per play and row of totals: the cell's code.
-- A row that no hand reaches keeps the first choice of the row above it, where that is allowed.
with first_choices as (
    select
        means.play_id,
        kin.row_id,
        arg_min(
            best_action(
                if(hits, leading_hit, leading_stand), null, leading_doubled, null, leading_surrender
            ),
            kin.place
        ) as chosen
    from total_means as means
    inner join row_kin as kin on means.row_id = kin.kin_id
    where means.is_reached and kin.is_ancestor
    group by all
)

select
    play_id,
    row_id,
    within_rules(
        chart_code(
            if(chosen in ('double', 'surrender'), chosen, if(hits, 'hit', 'stand')),
            if(hits, 'hit', 'stand')
        ),
        may_double, may_surrender
    ) as code
from total_means
left join first_choices using (play_id, row_id)
