-- One row per deal and choice of its places that some clause is about: the facts of those cards.
-- A set of ranks or of suits is a number with a bit for each.
with choices as (
    select distinct
        choice_id,
        unnest("of") as place
    from side_bet_card_clauses
),

cards as (
    select
        cards.*,
        if(cards.rank = 1, 14, cards.rank) as high_rank,
        cards.place != 'upcard' and cards.rank = upcards.rank as is_match,
        cards.suit = upcards.suit as is_upcards_suit
    from side_bet_cards as cards
    left join side_bet_cards as upcards
        on cards.deal_id = upcards.deal_id and upcards.place = 'upcard'
),

sums as (
    select
        deal_id,
        choice_id,
        count(*) as cards,
        sum(1 << 2 * rank)::integer as rank_tally,
        bit_or(1 << rank) as rank_set,
        bit_or(1 << strpos('shdc', suit)) as suit_set,
        bool_or(suit in ('h', 'd')) as has_red,
        bool_or(suit in ('s', 'c')) as has_black,
        least(max(rank) - min(rank), max(high_rank) - min(high_rank)) as span,
        sum(least(rank, 10))::integer as hard_total,
        bool_or(rank = 1) as has_ace,
        count(*) filter (is_match) as matches,
        count(*) filter (is_match and is_upcards_suit) as suited_matches
    from cards
    inner join choices using (place)
    group by all
)

select
    *,
    bit_count(rank_set) = 1 as same_rank,
    bit_count(suit_set) = 1 as same_suit,
    has_red != has_black as same_colour,
    bit_count(rank_set) < cards as pair,
    bit_count(rank_set) = cards and span = cards - 1 as straight,
    has_ace and hard_total <= 11 as soft,
    hard_total + if(soft, 10, 0) as total
from sums
