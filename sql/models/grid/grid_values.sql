-- One row per chart cell of each distinct half of a column: its values, and its chance.
with cells as (
    select
        grid_columns.first_game,
        grid_columns.dealer,
        is_pair,
        unnest(column_values.cells, recursive := true)  -- noqa: AL03
    from grid_columns
    inner join column_values using (is_pair, owner_id)
    where grid_columns.game = grid_columns.first_game
)

select
    cells.*,
    chart_rows.chart_row,
    chart_rows.min_cards
from cells
inner join chart_rows using (row_id)
