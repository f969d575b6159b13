-- One row per system and decision: how far the cards sway it, and how well the tags tell.
select
    ranks.system,
    effects.chart_row,
    effects.min_cards,
    effects.upcard,
    effects.dealer,
    effects.decision,
    effects.probability,
    effects.advantage,
    stddev_pop(effects.effect) as spread,
    corr(ranks.tag, effects.effect) as correlation
from counting_ranks as ranks
inner join decision_effects as effects using (card)
group by all
having spread > tie() and isfinite(correlation)
