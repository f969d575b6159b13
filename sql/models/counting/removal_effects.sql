-- One row per card: what taking one out of the full shoe does to a round's value under best play.
-- Shoe 0 is full, and each other lacks the card of its number.
select
    rule_sets.game,
    lacking.game_id as card,
    lacking.ev - whole.ev as effect
from counting_rounds as lacking
inner join rule_sets using (game_id)
inner join counting_rounds as whole on whole.game_id = 0
where lacking.game_id > 0
