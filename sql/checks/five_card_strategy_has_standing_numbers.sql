-- Hands that hit although a lower total stands, which a table of standing numbers would hide.
select
    dealer,
    upcard,
    is_soft,
    cards
from five_card_values
group by all
having max(total) filter (where best = 'hit') > min(total) filter (where best = 'stand')
