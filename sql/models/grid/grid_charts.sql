-- One row per game: the first game that has the same chart.
with charted as (
    select
        game_id,
        list_sort(list((dealer, cells_id))) as chart
    from chart_columns
    where dealer != 'natural'
    group by all
)

select
    rule_sets.game,
    game_id,
    min(rule_sets.game) over (partition by charted.chart) as first_game
from charted
inner join rule_sets using (game_id)
