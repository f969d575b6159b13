-- One row per strategy, upcard and hand of two to four cards: whether the strategy hits.
-- A strategy is the best reply to a dealer, under that dealer's name, or the paper's procedure.
select
    dealer as strategy,
    upcard,
    total,
    is_soft,
    cards,
    best = 'hit' as hits
from five_card_values

union all

select
    decisions.strategy,
    decisions.upcard,
    hands.total,
    hands.is_soft,
    hands.cards,
    decisions.hits
from five_card_procedure as decisions
inner join five_card_hands as hands using (total, is_soft)
where hands.cards < 5
