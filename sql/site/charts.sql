-- One row: the charts and edges of the games in the variable `games`, each chart held once.
-- A game names its chart, and a chart its lines, by their place in a list, counting from 0.
-- A line's codes are in the order of the variable `columns`. Edges are in whole billionths, rounded
-- down, and each is given as the step from the game before, since steps repeat and so compress.
-- What best play saves on them is in whole millionths.
with listed as (
    select
        unnest(getvariable('games')) as game,
        generate_subscripts(getvariable('games'), 1) as place
),

stored as (
    select *
    from listed
    inner join grid_charts using (game)
),

game_lines as (
    select
        first_game,
        chart_row,
        min_cards,
        string_agg(code, ' ' order by list_position(getvariable('columns'), dealer)) as codes
    from grid_codes
    semi join stored using (first_game)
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
        game_lines.first_game,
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
),

edges as (
    select
        listed.place,
        floor(-1e9 * games.ev_chart)::bigint as edge,
        edge - lag(edge, 1, 0) over (order by listed.place) as step,
        (round(1e6 * games.ev) - round(1e6 * games.ev_chart))::bigint as saving
    from listed
    inner join games using (game)
)

select
    (select line_list.items from line_list) as chart_rows,
    (select chart_list.items from chart_list) as charts,
    list(distinct_charts.chart_id order by edges.place) as chart_of_game,
    list(edges.step order by edges.place) as edge_steps,
    list(edges.saving order by edges.place) as savings
from edges
inner join stored using (place)
inner join game_charts using (first_game)
inner join distinct_charts using (line_ids)
