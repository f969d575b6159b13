-- One row per game and chart cell.
select
    rule_sets.game,
    cells.chart_row,
    cells.min_cards,
    cells.upcard,
    cells.code
from play_charts as cells
inner join rule_sets using (play_id)
