-- One row per game, chart cell and legal action: its value as shown.
-- Values average the row's two-card hands. Where there are none, or where longer hands overturn
-- their verdict, hit and stand average all hands of the total, as the chart does.
with cells as (
    select
        rule_sets.game,
        rule_sets.peek,
        cells.chart_row,
        cells.min_cards,
        cells.upcard,
        means.stand is null or coalesce(
            cells.code in ('H', 'S') and longer.hits != beats(means.hit, means.stand), false
        ) as needs_longer,
        if(needs_longer, longer.stand, means.stand) as stand,
        if(needs_longer, longer.hit, means.hit) as hit,
        if(needs_longer, longer.p_natural, means.p_natural) as drawing_natural,
        means.* exclude (play_id, chart_row, upcard, stand, hit)
    from play_charts as cells
    inner join rule_sets using (play_id)
    left join hit_or_stand as longer using (enumeration, chart_row, min_cards, upcard)
    left join row_values as means
        on
            cells.play_id = means.play_id and cells.chart_row = means.chart_row
            and cells.upcard = means.upcard and cells.min_cards = 2
),

shown as (
    select
        game,
        chart_row,
        min_cards,
        upcard,
        needs_longer,
        as_shown(stand, drawing_natural, peek) as stand,
        as_shown(hit, drawing_natural, peek) as hit,
        as_shown(doubled, p_natural, peek) as "double",
        as_shown(split, p_natural, peek) as split,
        as_shown(surrender, p_natural, peek) as surrender
    from cells
)

select
    game,
    chart_row,
    min_cards,
    upcard,
    action,
    ev,
    needs_longer and action in ('stand', 'hit') as counts_longer_hands
from shown
unpivot (ev for action in (stand, hit, "double", split, surrender))
