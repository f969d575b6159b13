-- One row per case, start and pair as dealt: the value of the round under each action.
-- Split hands are never dealt in a round that is already over, which costs the first bet.
select
    cases.case_id,
    dealt.row_id,
    hands.*,
    if(cases.max_hands > 1, coalesce(splits.ev, 0) - hands.p_over, null) as split
from opening_hands as hands
inner join dealt_hands as dealt using (hand_id)
inner join case_splits as cases using (play_id, pair)
left join split_values as splits using (split_id, start_id, pair, max_hands)
