-- One row per game: its rules, and the value of a round under best play and under its chart.
with totals as (
    select
        game_id,
        sum(best.share) as ev,
        sum(chart.share) as ev_chart
    from round_values as best
    inner join chart_round_values as chart using (game_id, upcard)
    group by all
)

select
    rule_sets.* exclude (game_id, play_id, enumeration),
    totals.ev,
    totals.ev_chart
from rule_sets
inner join totals using (game_id)
