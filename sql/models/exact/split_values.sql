-- One row per split, start, pair and limit on hands: the value of all the hands that result.
select
    terms.split_id,
    terms.start_id,
    terms.pair,
    weights.max_hands,
    sum(weights.weight * terms.ev) as ev
from split_terms as terms
inner join split_weights as weights using (is_first, draws_pair_card, extra)
where weights.weight != 0
group by all
