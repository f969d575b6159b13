-- One row per game and upcard: the value of a round, dealer naturals included, under best play
-- for each hand and under the chart. A null upcard is the whole game.
select
    game,
    upcard,
    sum(probability) as probability,
    weighted_avg(ev, probability) as ev,
    weighted_avg(ev_chart, probability) as ev_chart
from upcard_values
inner join thorp_games using (game)
group by grouping sets ((game, upcard), (game))
