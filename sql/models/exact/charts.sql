-- One row per game and chart cell.
select *
from grid_charts
inner join grid_codes using (first_game)
