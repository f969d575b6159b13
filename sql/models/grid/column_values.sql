-- One row per half of a column, as `case_halves` has them: its cells.
with used as (
    select distinct row_id
    from grid_codes
),

chances as (
    select
        hands.play_id,
        kin.kin_id as row_id,
        sum(hands.probability) as probability
    from opening_hands as hands
    inner join dealt_hands using (hand_id)
    inner join row_kin as kin using (row_id)
    where kin.is_ancestor
    group by all
)

select
    is_pair,
    owner_id,
    list_sort(list({
        'row_id': row_id,
        'ev_stand': stand,
        'ev_hit': hit,
        'ev_double': "double",
        'ev_split': split,
        'ev_surrender': surrender,
        'ev_zap': zap,
        'counts_longer_hands': counts_longer_hands,
        'follows_chart': follows_chart,
        'second_choice_gain': second_choice_gain,
        'probability': coalesce(chances.probability, 0)
    })) as cells
from cell_values
inner join used using (row_id)
left join chances using (play_id, row_id)
group by all
