-- One row per decision and average shoe: its advantage, and the true count at which it is made.
-- That count includes the player's cards and the upcard, whose tags add up to `tags_on_table`.
-- A hand weighs as often as a full shoe deals it, since the count is taken after the deal.
with tagged as (
    select
        hand_id,
        sum(held * tag) as tags,
        sum(held) as cards
    from counting_hand_cards
    inner join counting_tags using (card)
    group by all
),

-- How many times likelier the hand is from the full shoe: a ratio of falling factorials.
likelier as (
    select
        shoes.game_id,
        hands.hand_id,
        exp(sum(
            lgamma(shoes.cards_when_full + 1) - lgamma(shoes.cards_when_full + 1 - hands.held)
            - lgamma(shoes.cards + 1) + lgamma(shoes.cards + 1 - hands.held)
        )) as times,
        min(shoes.cards - hands.held) as fewest_left
    from counting_hand_cards as hands
    inner join counting_shoe_cards as shoes using (card)
    where hands.held < least(shoes.cards, shoes.cards_when_full) + 1
    group by all
),

counted as (
    select
        hands.*,
        tagged.tags + upcards.tag as tags_on_table,
        tagged.cards + 1 as cards_on_table,
        (shoes.true_count * shoes.cards + 52 * tags_on_table)
        / (shoes.cards - cards_on_table) as true_count,
        coalesce(same_rank.held, 0) as like_upcard,
        -- The term added is far below any real probability, so it counts only where all are zero.
        hands.probability * likelier.times
        * (ranks.cards_when_full - like_upcard) / (ranks.cards - like_upcard) + 1e-200 as weight
    from counting_hands as hands
    inner join counting_shoes as shoes on hands.game_id = shoes.game_id
    inner join tagged on hands.hand_id = tagged.hand_id
    inner join likelier on hands.game_id = likelier.game_id and hands.hand_id = likelier.hand_id
    inner join counting_tags as upcards on hands.upcard = upcards.card
    inner join counting_shoe_cards as ranks
        on hands.game_id = ranks.game_id and hands.upcard = ranks.card
    left join counting_hand_cards as same_rank
        on hands.hand_id = same_rank.hand_id and hands.upcard = same_rank.card
    -- A shoe with 2.5 fives can deal two of them, but says nothing sound of a third.
    where
        likelier.fewest_left >= 0
        and least(ranks.cards, ranks.cards_when_full) >= like_upcard + 1
)

select
    chart_row,
    min_cards,
    upcard,
    decision,
    game_id,
    weighted_avg(true_count, weight) as true_count,
    sum(weight) as probability,
    weighted_avg(advantage, weight) as advantage,
    arg_max(other, (round(weight, 12), hand_id)) as other,
    weighted_avg(cards_on_table, weight) as cards_on_table,
    weighted_avg(tags_on_table, weight) as tags_on_table,
    weighted_avg(tags_on_table ** 2, weight) - weighted_avg(tags_on_table, weight) ** 2
        as tags_variance
from counted
group by all
