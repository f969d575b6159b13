-- One row per game, hand and upcard where the exact cards call for another play than the chart's.
with charted as (
    select
        hands.*,
        rules.peek,
        coalesce(openings.chosen, if(code_hits(cells.code), 'hit', 'stand')) as chart_action
    from hand_values as hands
    inner join rule_sets as rules using (game)
    inner join hand_names using (hand)
    asof inner join play_charts as cells
        on
            rules.play_id = cells.play_id and hands.chart_row = cells.chart_row
            and hands.upcard = cells.upcard and hands.cards >= cells.min_cards
    left join chart_openings as openings
        on
            rules.play_id = openings.play_id and hand_names.hand_id = openings.hand_id
            and hands.upcard = openings.upcard
    where hands.probability > 0
),

compared as (
    select
        *,
        value_of(best, ev_stand, ev_hit, ev_double, ev_split, ev_surrender)
        - value_of(chart_action, ev_stand, ev_hit, ev_double, ev_split, ev_surrender) as gain
    from charted
)

select
    compared.game,
    compared.hand,
    compared.chart_row,
    compared.upcard,
    compared.chart_action,
    compared.best,
    compared.gain,
    -- A deal is counted before the peek, but its values are given that the peek found nothing.
    compared.gain * compared.probability
    * if(compared.peek and compared.cards = 2, 1 - hands.p_natural, 1) as gain_per_round
from compared
inner join rule_sets using (game)
inner join hand_names using (hand)
inner join action_values as hands using (game_id, hand_id, upcard)
where beats(compared.gain, 0)
