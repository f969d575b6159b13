-- One row per play and chart cell: the cell's code.
with plays as (
    select
        play_id,
        enumeration
    from rule_sets
    where game_id = play_id
),

-- A total gets a further row at each card count that changes a play.
changes as (
    select
        *,
        hits != lag(hits, 1, not hits) over (
            partition by enumeration, chart_row, upcard order by min_cards
        ) as differs
    from hit_or_stand
),

total_cells as (
    select *
    from changes
    qualify bool_or(differs) over (partition by enumeration, chart_row, min_cards)
),

totals as (
    select
        plays.play_id,
        cells.chart_row,
        cells.min_cards,
        cells.upcard,
        if(cells.hits, 'hit', 'stand') as fallback,
        best_action(
            if(cells.hits, means.hit, means.stand), null, means.doubled, null, means.surrender
        ) as chosen
    from plays
    inner join total_cells as cells using (enumeration)
    left join row_values as means
        on
            plays.play_id = means.play_id and cells.chart_row = means.chart_row
            and cells.upcard = means.upcard and cells.min_cards = 2
),

pairs as (
    select
        plays.play_id,
        chart_rows.chart_row,
        cells.upcard,
        case
            -- A pair that the shoe cannot deal copies its total.
            when means.stand is null then if(cells.hits, 'hit', 'stand')
            else best_action(means.stand, means.hit, means.doubled, means.split, means.surrender)
        end as chosen,
        best_action(
            means.stand, means.hit, null, if(chosen = 'surrender', means.split, null), null
        ) as fallback
    from plays
    inner join hit_or_stand as cells on plays.enumeration = cells.enumeration
    inner join chart_rows on cells.chart_row = chart_rows.total_row
    left join row_values as means
        on
            plays.play_id = means.play_id and chart_rows.chart_row = means.chart_row
            and cells.upcard = means.upcard
    where chart_rows.pair is not null and cells.min_cards = 2
)

select
    play_id,
    chart_row,
    min_cards,
    upcard,
    chart_code(if(chosen = 'stand', fallback, chosen), fallback) as code
from totals
union all
select
    play_id,
    chart_row,
    2 as min_cards,
    upcard,
    chart_code(chosen, fallback) as code
from pairs
