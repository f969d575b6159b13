-- One row per total and number of cards: the row of the game's chart that such a hand plays.
select
    cells.chart_row,
    lengths.cards::integer as cards,
    max(cells.min_cards) as min_cards
from counting_chart as cells
inner join range(2, 22) as lengths (cards) on cells.min_cards <= lengths.cards
group by all
