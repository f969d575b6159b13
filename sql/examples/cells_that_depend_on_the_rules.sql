-- The chart cells that vary most from game to game
select
    chart_row,
    upcard,
    list(distinct code order by code) as codes
from charts
where min_cards = 2
group by chart_row, upcard
order by round(entropy(code), 9) desc, chart_row asc, upcard asc
limit 10;
