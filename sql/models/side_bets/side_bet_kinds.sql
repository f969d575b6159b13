-- One row per game, start and kind of dealer's hand: all that a line can ask of it.
select
    game_id,
    start_id,
    outcome,
    dealer_cards,
    dealt,
    cards,
    sum(ways) as ways,
    fsum(probability) as probability
from side_bet_endings
group by all
