-- One row per case and cell whose code is not what the values of its leading hands suggest.
-- `rival` is the action that they put above its first choice, if any.
with cases as (
    select
        game_cases.case_id,
        game_cases.play_id,
        dealer,
        chart_columns.cells_id,
        min(game_id) as game_id
    from game_cases
    inner join chart_columns using (game_id, dealer)
    where dealer != 'natural'
    group by all
),

plays as (
    select distinct
        play_id,
        cells_id
    from cases
),

cells as (
    select *
    from plays
    inner join total_values using (play_id)
    union all by name
    select
        cases.play_id,
        cases.cells_id,
        pair_row_values.*
    from cases
    inner join pair_row_values using (case_id)
),

-- Each step has a query of its own, since a name used in its own query is planned afresh each time.
coded as (
    select
        cells.*,
        chart_cells.code,
        action_named(chart_cells.code[1]) as first_choice,
        action_named(chart_cells.code[2:][-1]) as second_choice
    from cells
    inner join chart_cells using (cells_id, row_id)
),

compared as (
    select
        *,
        beats(
            greatest(stand, hit, doubled, split, surrender, zap),
            coalesce(value_of(first_choice, stand, hit, doubled, split, surrender, zap), '-inf')
        ) as has_rival,
        beats(greatest(stand, hit), value_of(second_choice, stand, hit, null, null, null))
            as doubts_second
    from coded
),

disputed as (
    select
        *,
        if(has_rival, best_action(stand, hit, doubled, split, surrender, zap), null) as rival
    from compared
    -- A pair as dealt never needs its second choice.
    where has_rival or (case_id is null and doubts_second)
)

select
    cases.*,
    disputed.row_id,
    disputed.code,
    disputed.first_choice,
    disputed.second_choice,
    disputed.rival
from disputed
inner join cases using (play_id, cells_id)
where disputed.case_id is null or disputed.case_id = cases.case_id
