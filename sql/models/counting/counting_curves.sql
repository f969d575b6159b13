-- One row per decision and average shoe: how often it arises, its advantage, and the true count
-- at which it is made. That count includes the player's cards and the upcard.
with tagged as (
    select
        hand_id,
        sum(held * tag) as tags,
        sum(held) as cards
    from counting_hand_cards
    inner join counting_tags using (card)
    group by all
),

-- A shoe with 2.5 fives can deal two of them, but says nothing sound of a third.
short_of_cards as (
    select
        shoes.game_id,
        hands.hand_id,
        upcards.card as upcard
    from counting_hand_cards as hands
    inner join hand_names using (hand_id)
    inner join counting_shoe_cards as shoes using (card)
    cross join counting_tags as upcards
    where hand_names.cards = 2 and hands.held + (upcards.card = hands.card)::integer > shoes.cards
),

counted as (
    select
        hands.*,
        (shoes.true_count * shoes.cards + 52 * (tagged.tags + upcards.tag))
        / (shoes.cards - tagged.cards - 1) as true_count,
        -- Far below any real probability, so it counts only where all of them are zero.
        hands.probability + 1e-200 as weight
    from counting_hands as hands
    anti join short_of_cards using (game_id, hand_id, upcard)
    inner join counting_shoes as shoes using (game_id)
    inner join tagged using (hand_id)
    inner join counting_tags as upcards on hands.upcard = upcards.card
)

select
    chart_row,
    min_cards,
    upcard,
    decision,
    game_id,
    weighted_avg(true_count, weight) as true_count,
    sum(probability) as probability,
    weighted_avg(advantage, weight) as advantage,
    arg_max(other, (round(probability, 12), hand_id)) as other
from counted
group by all
