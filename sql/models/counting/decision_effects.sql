-- One row per decision and card: what taking one out of the full shoe does to its advantage.
-- Shoes are numbered as in `removal_effects`. Hands keep their weights from the full one.
with whole as (
    select * from counting_hands
    where game_id = 0 and probability > 0
),

decisions as (
    select
        chart_row,
        min_cards,
        dealer,
        upcard,
        decision,
        sum(probability) as probability,
        weighted_avg(advantage, probability) as advantage
    from whole
    group by all
),

effects as (
    select
        whole.chart_row,
        whole.min_cards,
        whole.dealer,
        whole.decision,
        lacking.game_id as card,
        weighted_avg(lacking.advantage - whole.advantage, whole.probability) as effect
    from whole
    inner join counting_hands as lacking using (shown, phase, hand_id, decision)
    where lacking.game_id > 0
    group by all
)

select
    rule_sets.game,
    decisions.*,
    effects.card,
    effects.effect
from decisions
inner join effects using (chart_row, min_cards, dealer, decision)
inner join rule_sets on rule_sets.game_id = 0
