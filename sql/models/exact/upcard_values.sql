-- One row per game and upcard: the value of a round that shows it, dealer naturals included.
select
    rule_sets.game,
    shares.dealer,
    upcard_of(shares.dealer) as upcard,
    shares.probability,
    shares.share / shares.probability as ev,
    shares.chart_share / shares.probability as ev_chart
from column_values as shares
inner join rule_sets using (game_id)
where shares.probability > 0
