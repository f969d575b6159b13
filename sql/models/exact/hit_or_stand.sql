-- One row per enumeration, total, card count and upcard: whether the chart hits.
-- The card count is 2 alone unless it can win a hand. Hands weigh as often as best hit/stand
-- play reaches them, and alike if it reaches none.
with weighed as (
    select
        hands.enumeration,
        hands.total_row as chart_row,
        if(enumerations.winning_cards is null, 2, hands.cards) as min_cards,
        hands.upcard,
        hands.stand,
        hands.hit,
        hands.p_natural,
        -- Far below any real probability, so it counts only where all of them are zero.
        hands.probability + 1e-200 as weight
    from player_hands as hands
    inner join enumerations using (enumeration)
    where hands.cards < coalesce(enumerations.winning_cards, 99)
),

verdicts as (
    select
        enumeration,
        chart_row,
        min_cards,
        upcard,
        weighted_avg(stand - p_natural, weight) as stand,
        weighted_avg(hit - p_natural, weight) as hit,
        weighted_avg(p_natural, weight) as p_natural
    from weighed
    group by all
),

cells as (
    select
        enumerations.enumeration,
        chart_rows.chart_row,
        counts.min_cards::integer as min_cards,
        upcards.upcard::integer as upcard,
        chart_rows.total < if(chart_rows.is_soft, 18, 17) as hits_by_custom
    from enumerations
    cross join chart_rows
    cross join range(2, 10) as counts (min_cards)
    cross join range(1, 11) as upcards (upcard)
    where chart_rows.pair is null and counts.min_cards < coalesce(enumerations.winning_cards, 3)
),

decided as (
    select
        cells.*,
        verdicts.stand,
        verdicts.hit,
        verdicts.p_natural,
        if(verdicts.stand is null, null, beats(verdicts.hit, verdicts.stand)) as hits
    from cells
    left join verdicts using (enumeration, chart_row, min_cards, upcard)
)

-- A cell that no hand can reach copies its nearest card count, or else plays like the dealer.
select
    * exclude (hits, hits_by_custom),
    coalesce(
        last_value(hits ignore nulls) over by_cards,
        first_value(hits ignore nulls) over (
            by_cards rows between current row and unbounded following
        ),
        hits_by_custom
    ) as hits
from decided
window by_cards as (partition by enumeration, chart_row, upcard order by min_cards)
