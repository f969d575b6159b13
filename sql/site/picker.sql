-- One row: all that the picker shows of the games in the variable `games`, each chart held once.
-- A game names its chart, and a chart its lines, by their place in a list, counting from 0.
with listed as (
    select
        unnest(getvariable('games')) as game,
        generate_subscripts(getvariable('games'), 1) as place
),

-- Most games share their chart with many others, so the lines are read from one of each.
hashed as (
    select
        listed.place,
        game,
        bit_xor(hash(concat_ws('/', chart_row, min_cards, upcard, code))) as chart
    from charts
    inner join listed using (game)
    group by all
),

examples as (
    select
        chart,
        min(game) as game
    from hashed
    group by all
),

game_lines as (
    select
        examples.chart,
        charts.chart_row,
        charts.min_cards,
        -- The codes against 2 to ace, in fixed memory: an ordered aggregate would hold every cell.
        concat_ws(
            ' ',
            any_value(charts.code) filter (charts.upcard = 2),
            any_value(charts.code) filter (charts.upcard = 3),
            any_value(charts.code) filter (charts.upcard = 4),
            any_value(charts.code) filter (charts.upcard = 5),
            any_value(charts.code) filter (charts.upcard = 6),
            any_value(charts.code) filter (charts.upcard = 7),
            any_value(charts.code) filter (charts.upcard = 8),
            any_value(charts.code) filter (charts.upcard = 9),
            any_value(charts.code) filter (charts.upcard = 10),
            any_value(charts.code) filter (charts.upcard = 1)
        ) as codes
    from charts
    inner join examples using (game)
    group by all
),

distinct_lines as (
    select
        chart_row,
        min_cards,
        codes,
        row_number() over (order by chart_row, min_cards, codes) - 1 as line_id
    from game_lines
    group by chart_row, min_cards, codes
),

game_charts as (
    select
        game_lines.chart,
        list_sort(list(distinct_lines.line_id)) as line_ids
    from game_lines
    inner join distinct_lines using (chart_row, min_cards, codes)
    group by all
),

distinct_charts as (
    select
        line_ids,
        row_number() over (order by line_ids) - 1 as chart_id
    from game_charts
    group by line_ids
),

line_list as (
    select list((chart_row, min_cards, codes) order by line_id) as items
    from distinct_lines
),

chart_list as (
    select list(line_ids order by chart_id) as items
    from distinct_charts
)

select
    (select line_list.items from line_list) as chart_lines,
    (select chart_list.items from chart_list) as charts,
    list(distinct_charts.chart_id order by listed.place) as chart_of_game,
    list(-games.ev_chart order by listed.place) as chart_edges,
    list(-games.ev order by listed.place) as best_edges
from listed
inner join games using (game)
inner join hashed using (place)
inner join game_charts using (chart)
inner join distinct_charts using (line_ids)
