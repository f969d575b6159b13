-- One row per case: the chance of its column, and its share of the value of a round.
-- The `followed_` tables are empty under best play, and otherwise hold the chart.
with unpaired as (
    select
        hands.play_id,
        sum(hands.probability) as probability,
        sum(hands.probability * value_of(
            action_taken(cells.code, stand, hit, doubled, null, surrender),
            stand, hit, doubled, null, surrender
        )) as share
    from opening_hands as hands
    inner join dealt_hands as dealt using (hand_id)
    left join followed_totals as cells using (play_id, row_id)
    where dealt.pair = 0
    group by all
),

paired as (
    select
        hands.case_id,
        sum(hands.probability) as probability,
        sum(hands.probability * value_of(
            action_taken(cells.code, stand, hit, doubled, split, surrender),
            stand, hit, doubled, split, surrender
        )) as share
    from pair_values as hands
    left join followed_pairs as cells using (case_id, row_id)
    group by all
)

select
    cases.case_id,
    coalesce(unpaired.probability, 0) + coalesce(paired.probability, 0) as probability,
    coalesce(unpaired.share, 0) + coalesce(paired.share, 0) as share
from case_splits as cases
left join unpaired using (play_id)
left join paired using (case_id)
where cases.pair = 1
