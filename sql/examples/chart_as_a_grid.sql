-- One game's chart, with a column for each upcard
with cells as (
    select
        chart_row,
        upcard,
        code
    from charts
    where game = '6D H17 DA2 DAS SP4 NRSA NHSA PEEK LS 3:2'
)

select *
from cells
pivot (any_value(code) for upcard in (2, 3, 4, 5, 6, 7, 8, 9, 10, 1))
order by left(chart_row, 4), length(chart_row), chart_row
