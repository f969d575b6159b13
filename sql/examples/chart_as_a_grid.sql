-- One game's chart, with a column for each upcard
with cells as (
    select
        chart_row,
        min_cards,
        upcard,
        code
    from charts
    where game = (select min(listed.game) from charts as listed)
)

select *
from cells
pivot (any_value(code) for upcard in (2, 3, 4, 5, 6, 7, 8, 9, 10, 1))
order by min_cards, left(chart_row, 4), length(chart_row), chart_row;
