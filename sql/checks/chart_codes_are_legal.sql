-- Cells whose first choice the rules bar.
with choices as (
    select
        charts.*,
        case games.double_on
            when 'DA2' then true
            when 'D9' then chart_row in ('hard 9', 'hard 10', 'hard 11', 'pair 5')
            when 'D10' then chart_row in ('hard 10', 'hard 11', 'pair 5')
            when 'D11' then chart_row = 'hard 11'
            else false
        end as may_double,
        games.max_hands > 1 and starts_with(chart_row, 'pair') as may_split,
        games.surrender != 'NS' and (games.surrender != 'ES10' or upcard != 1) as may_surrender
    from charts
    inner join games using (game)
    where code not in ('H', 'S')
)

select
    game,
    chart_row,
    upcard,
    code
from choices
where
    min_cards > 2
    or not (
        (code in ('Dh', 'Ds') and may_double)
        or (code = 'P' and may_split)
        or (code in ('Rh', 'Rs') and may_surrender)
        or (code = 'Rp' and may_surrender and may_split)
    )
