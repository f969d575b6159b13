-- One row per clause, with its ranks and suits as `side_bet_hands` has them. Clauses about the same
-- places share a `choice_id`.
select
    *,
    dense_rank() over (order by "of") as choice_id,
    list_sum([1 << 2 * one for one in ranks])::integer as rank_tally,
    list_bit_or([1 << one for one in rank]) as rank_set,
    list_bit_or([1 << strpos('shdc', one) for one in suit]) as suit_set
from side_bet_clauses
