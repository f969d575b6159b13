-- One row: the value of insurance per unit staked. It pays 2:1 if the dealer's ace makes a natural.
select
    probability as p_natural,
    2 * probability - (1 - probability) as ev
from five_card_dealer_counts
where dealer = 'S17' and upcard = 1 and outcome = 'natural'
