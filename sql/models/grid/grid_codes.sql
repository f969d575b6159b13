-- One row per cell of each distinct chart. A chart has the rows that any of its columns needs.
with cells as (
    select
        grid_charts.first_game,
        chart_columns.dealer,
        chart_cells.row_id,
        chart_cells.code,
        chart_cells.is_needed
    from grid_charts
    inner join chart_columns using (game_id)
    inner join chart_cells using (cells_id)
    where grid_charts.game = grid_charts.first_game and chart_columns.dealer != 'natural'
),

needed_rows as (
    select distinct
        first_game,
        row_id
    from cells
    where is_needed
)

select
    first_game,
    row_id,
    chart_rows.chart_row,
    chart_rows.min_cards,
    upcard_of(cells.dealer) as upcard,
    cells.dealer,
    cells.code
from cells
inner join needed_rows using (first_game, row_id)
inner join chart_rows using (row_id)
