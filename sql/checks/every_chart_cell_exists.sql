-- Games without 38 rows of 10 cells, or with a row for longer hands that is not whole.
select games.game
from games
left join charts using (game)
group by all
having count(charts.code) filter (where charts.min_cards = 2) != 380 or count(charts.code) % 10 != 0
