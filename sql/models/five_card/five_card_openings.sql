-- One row per set of rules, strategy, dealer, upcard, two-card hand and legal first action.
-- 'play' is to hit or stand by the strategy, and a natural stands.
select
    moves.rules,
    played.strategy,
    played.dealer,
    played.upcard,
    played.total,
    played.is_soft,
    if(moves.action = 'stand', 'play', moves.action) as first_action,
    if(moves.action = 'stand' and played.total < 21, played.ev, moves.gain) as ev
from five_card_strategy_values as played
inner join five_card_moves as moves using (dealer, upcard, total, is_soft, cards)
where moves.action != 'hit'
