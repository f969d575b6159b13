-- Dealers and upcards whose outcomes do not account for all 13^4 sequences.
select
    dealer,
    upcard
from five_card_dealer_counts
group by all
having sum(sequences) != 28561
