-- One row per decision and average shoe: its advantage, and the true count at which it is made.
-- That count includes the player's cards and the dealer's, whose tags add up to `tags_on_table`.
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

faced as (
    select distinct
        game_id,
        start_id,
        hand_id
    from counting_hands
),

-- The same for the dealer's cards that show, once the hand is dealt.
showing as (
    select
        hands.game_id,
        hands.start_id,
        hands.hand_id,
        sum(dealt.shown * tags.tag) as tags,
        sum(dealt.shown) as cards,
        product(
            (ranks.cards_when_full - coalesce(alike.held, 0))
            / (ranks.cards - coalesce(alike.held, 0))
            * if(
                dealt.shown = 1, 1,
                (ranks.cards_when_full - coalesce(alike.held, 0) - 1)
                / (ranks.cards - coalesce(alike.held, 0) - 1)
            )
        ) as times,
        min(least(ranks.cards, ranks.cards_when_full) - coalesce(alike.held, 0) - dealt.shown)
            as fewest_left
    from faced as hands
    inner join unseen_cards as dealt using (start_id)
    inner join counting_tags as tags using (card)
    inner join counting_shoe_cards as ranks using (game_id, card)
    left join counting_hand_cards as alike using (hand_id, card)
    where dealt.shown > 0
    group by all
),

counted as (
    select
        hands.*,
        tagged.tags + showing.tags as tags_on_table,
        tagged.cards + showing.cards as cards_on_table,
        (shoes.true_count * shoes.cards + shoes.deck_size * tags_on_table)
        / (shoes.cards - cards_on_table) as true_count,
        -- The term added is far below any real probability, so it counts only where all are zero.
        hands.probability * likelier.times * showing.times + 1e-200 as weight
    from counting_hands as hands
    inner join counting_shoes as shoes using (game_id)
    inner join tagged using (hand_id)
    inner join likelier using (game_id, hand_id)
    inner join showing using (game_id, start_id, hand_id)
    -- A shoe with 2.5 fives can deal two of them, but says nothing sound of a third.
    where likelier.fewest_left >= 0 and showing.fewest_left >= 0
)

select
    chart_row,
    min_cards,
    dealer,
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
