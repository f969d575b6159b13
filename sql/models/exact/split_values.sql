-- One row per play, upcard and pair that may be split: the value of splitting, over all the
-- hands that result. It leaves out the first bet's loss to a dealer natural under PEEK.
with splits as (
    select
        plays.play_id,
        plays.enumeration,
        plays.peek,
        cards.pair,
        if(cards.pair = 1 and not plays.resplit_aces, 2, plays.max_hands) as max_hands,
        cards.pair != 1 or plays.hit_split_aces as plays_on
    from rule_sets as plays
    cross join range(1, 11) as cards (pair)
    where plays.game_id = plays.play_id and plays.max_hands > 1
),

-- A hand's play does not depend on the extra pair cards gone, so they can be summed out first.
second_cards as (
    select
        hands.enumeration,
        weights.max_hands,
        hands.upcard,
        hands.pair,
        hands.hand_id,
        sum(weights.weight * hands.probability * hands.p_natural) as naturals,
        sum(weights.weight * hands.probability * hands.stand) as stand,
        sum(weights.weight * hands.probability * hands.play_on) as play_on,
        sum(weights.weight * hands.probability * hands.one_card) as one_card
    from split_hands as hands
    inner join split_weights as weights
        on
            hands.extra = weights.extra
            and (hands.second_card = hands.pair) = weights.draws_pair_card
    group by all
),

undoubled as (
    select
        enumeration,
        max_hands,
        upcard,
        pair,
        sum(naturals) as naturals,
        sum(stand) as stand,
        sum(play_on) as play_on
    from second_cards
    group by all
),

doubling as (
    select
        splits.play_id,
        hands.upcard,
        hands.pair,
        sum(2 * hands.one_card - hands.play_on - if(splits.peek, 0, hands.naturals)) as gain
    from opening_options as choices
    inner join second_cards as hands
        on
            choices.enumeration = hands.enumeration and choices.upcard = hands.upcard
            and choices.hand_id = hands.hand_id
    inner join splits
        on
            choices.play_id = splits.play_id and hands.pair = splits.pair
            and hands.max_hands = splits.max_hands
    where choices.doubles_after_split and hands.pair != 1
    group by all
)

select
    splits.play_id,
    undoubled.upcard,
    undoubled.pair,
    splits.peek,
    if(splits.plays_on, undoubled.play_on, undoubled.stand)
    + coalesce(doubling.gain, 0)
    - if(splits.peek, 0, undoubled.naturals) as split
from splits
inner join undoubled using (enumeration, max_hands, pair)
left join doubling using (play_id, upcard, pair)
