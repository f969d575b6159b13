-- One variant's closest decisions
select
    chart_row,
    min_cards,
    dealer,
    best,
    second_best,
    round(margin, 6) as cost
from variant_chart_margins
where game = (select min(listed.game) from variant_chart_margins as listed)
order by cost, chart_row, min_cards, dealer
limit 10;
