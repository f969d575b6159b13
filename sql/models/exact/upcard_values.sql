-- One row per game and upcard: the value of a round that shows it, dealer naturals included.
select
    rule_sets.game,
    best.upcard,
    best.probability,
    best.share / best.probability as ev,
    chart.share / best.probability as ev_chart
from round_values as best
inner join chart_round_values as chart using (game_id, upcard)
inner join rule_sets using (game_id)
