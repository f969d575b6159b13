-- One row per game and column, where two hands may swap their second cards: its share of the value
-- of a round, per unit of one hand's bet. `share` swaps by the exact values, and `shortcut_share`
-- by the sum of the two hands' values on their own.
with beside as (
    select * from switch_hands
    where other_low > 0
),

alone as (
    select
        *,
        kept / nullif(1 - p_over, 0) as own_kept,
        switched / nullif(1 - p_over, 0) as own_switched
    from switch_hands
    where other_low = 0
),

-- One row per pair of hands: what they are worth together.
together as (
    select
        hands.game_id,
        hands.dealer,
        hands.shown,
        hands.probability,
        [hands.low, hands.high] as hand,
        [hands.other_low, hands.other_high] as other,
        hands.kept + others.kept as kept,
        hands.switched + others.switched as switched,
        own.own_kept + others_own.own_kept as own_kept,
        own.own_switched + others_own.own_switched as own_switched
    from beside as hands
    inner join beside as others
        on
            hands.game_id = others.game_id and hands.shown = others.shown
            and hands.low = others.other_low and hands.high = others.other_high
            and hands.other_low = others.low and hands.other_high = others.high
    inner join alone as own
        on hands.game_id = own.game_id and hands.shown = own.shown and hands.hand = own.hand
    inner join alone as others_own
        on
            others.game_id = others_own.game_id and others.shown = others_own.shown
            and others.hand = others_own.hand
),

-- Either card of the other hand is as likely to be the one that this hand's high card swaps with.
deals as (
    select
        together.*,
        list_sort([hand[1], other[places.place]]) as new_hand,
        list_sort([hand[2], other[3 - places.place]]) as new_other
    from together
    cross join (values (1), (2)) as places (place)
),

played as (
    select
        deals.game_id,
        deals.dealer,
        sum(deals.probability / 4 * if(beats(swap.switched, deals.kept), swap.switched, deals.kept))
            as share,
        sum(
            deals.probability / 4
            * if(beats(swap.own_switched, deals.own_kept), swap.switched, deals.kept)
        ) as shortcut_share
    from deals
    inner join together as swap
        on
            deals.game_id = swap.game_id and deals.shown = swap.shown
            and deals.new_hand = swap.hand and deals.new_other = swap.other
    group by all
),

unplayed as (
    select
        game_id,
        dealer,
        sum(probability) as probability,
        sum(probability * ev_over) as share
    from alone
    group by all
)

select
    game_id,
    dealer,
    unplayed.probability,
    played.share + unplayed.share as share,
    played.shortcut_share + unplayed.share as shortcut_share
from played
inner join unplayed using (game_id, dealer)
