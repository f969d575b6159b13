-- One row per game, chart cell and legal action: its value as shown.
-- Values average the hands that lead the row. Where there are none, or where longer hands overturn
-- their verdict, hit and stand average all hands of the total, as the chart does.
with totals as (
    select
        charts.*,
        charts.min_cards > 2 or leading_stand is null
        or (charts.code in ('H', 'S') and hits != beats(leading_hit, leading_stand))
            as needs_longer,
        if(needs_longer, means.p_over, leading_p_over) as p_drawing_over,
        as_shown(if(needs_longer, means.stand, leading_stand), p_drawing_over) as stand,
        as_shown(if(needs_longer, means.hit, leading_hit), p_drawing_over) as hit,
        as_shown(leading_doubled, leading_p_over) as "double",
        as_shown(leading_surrender, leading_p_over) as surrender
    from charts
    inner join total_means as means using (play_id, row_id)
),

pairs as (
    select
        charts.*,
        false as needs_longer,
        as_shown(means.stand, p_over) as stand,
        as_shown(means.hit, p_over) as hit,
        as_shown(means.doubled, p_over) as "double",
        as_shown(means.split, p_over) as split,
        as_shown(means.surrender, p_over) as surrender
    from charts
    inner join pair_means as means using (case_id, row_id)
),

shown as (
    select * from totals
    union all by name
    select * from pairs
)

select
    game,
    chart_row,
    min_cards,
    dealer,
    upcard,
    action,
    ev,
    needs_longer and action in ('stand', 'hit') as counts_longer_hands
from shown
unpivot (ev for action in (stand, hit, "double", split, surrender))
