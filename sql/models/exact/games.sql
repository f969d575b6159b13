-- One row per game: its rules, and the value of a round under best play and under its chart.
with totals as (
    select
        game_id,
        sum(share) as ev,
        sum(chart_share) as ev_chart
    from column_values
    group by all
)

select *
from rule_sets
inner join totals using (game_id)
