-- One row per game, column and row that its chart could have: the cell's code.
select
    game_cases.*,
    cells.row_id,
    cells.code
from game_cases
inner join total_cells as cells using (play_id)
union all
select
    game_cases.*,
    cells.row_id,
    cells.code
from game_cases
inner join pair_cells as cells using (case_id)
