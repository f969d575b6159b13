-- Dealers against whom the general engine and the paper's method give different evs.
select
    dealer,
    difference
from five_card_shoes
where decks is null and not abs(difference) < 1e-12
