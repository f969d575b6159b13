-- One row per half of a column, for each play (the totals) and each case (the pairs): its cells.
with used as (
    select distinct row_id
    from charts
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
),

cases as (
    select distinct
        case_id,
        play_id
    from game_cases
),

cells as (
    select
        *,
        false as is_pair,
        play_id as owner_id
    from total_values
    union all by name
    select
        *,
        true as is_pair,
        case_id as owner_id
    from pair_row_values
    inner join cases using (case_id)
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
        'counts_longer_hands': needs_longer,
        'probability': coalesce(chances.probability, 0)
    })) as cells
from cells
inner join used using (row_id)
left join chances using (play_id, row_id)
group by all
