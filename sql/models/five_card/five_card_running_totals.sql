-- One row per way that five cards can add up, with the number of the 13^5 sequences that do so.
-- hard_n counts every ace as 1 and total_n counts one as 11 where it fits. 22 is any bust.
with points as (
    select
        least(rank_1, 10) as card_1,
        least(rank_2, 10) as card_2,
        least(rank_3, 10) as card_3,
        least(rank_4, 10) as card_4,
        least(rank_5, 10) as card_5
    from five_card_sequences
),

hard_totals as (
    select
        card_1 as upcard,
        list_position([card_1, card_2, card_3, card_4, card_5], 1) as first_ace,
        card_1 + card_2 as hard_2,
        least(card_1 + card_2 + card_3, 22) as hard_3,
        least(card_1 + card_2 + card_3 + card_4, 22) as hard_4,
        least(card_1 + card_2 + card_3 + card_4 + card_5, 22) as hard_5,
        count(*) as sequences
    from points
    group by all
)

select
    *,
    hard_2 + if(first_ace <= 2 and hard_2 <= 11, 10, 0) as total_2,
    hard_3 + if(first_ace <= 3 and hard_3 <= 11, 10, 0) as total_3,
    hard_4 + if(first_ace <= 4 and hard_4 <= 11, 10, 0) as total_4,
    hard_5 + if(first_ace <= 5 and hard_5 <= 11, 10, 0) as total_5
from hard_totals
