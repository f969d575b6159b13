-- One row per play, upcard and two-card hand: every action's unconditional value, and the action
-- taken. That is the best one, or the chart's when a chart is followed.
with all_options as (
    select
        hands.* exclude (doubles_after_split),
        splits.split - if(splits.peek, hands.p_natural, 0) as split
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
