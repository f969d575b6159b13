-- One row per play, upcard and two-card hand: every action's unconditional value, and the action
-- taken. That is the best one, or the chart's when a chart is followed.
with all_options as (
    select
        hands.* exclude (total_code, pair_code, doubles_after_split, may_split),
        splits.split - if(splits.peek, hands.p_natural, 0) as split,
        -- A pair whose cell offers nothing that the rules allow plays its total's row.
        case
            when hands.pair_code = 'Rp' and hands.surrender is not null then 'Rp'
            when hands.pair_code in ('P', 'Rp') and not hands.may_split then hands.total_code
            else coalesce(hands.pair_code, hands.total_code)
        end as code
    from opening_options as hands
    left join split_values as splits using (play_id, upcard, pair)
),

decided as (
    select
        * exclude (code),
        case
            when code is null then best_action(stand, hit, doubled, split, surrender)
            when code in ('Rh', 'Rs', 'Rp') and surrender is not null then 'surrender'
            when code in ('P', 'Rp') then 'split'
            when code in ('Dh', 'Ds') and doubled is not null then 'double'
            when code_hits(code) and hit is not null then 'hit'
            else 'stand'
        end as chosen
    from all_options
)

select
    *,
    value_of(chosen, stand, hit, doubled, split, surrender) as ev
from decided
