-- One row per dealer and shoe of the paper's game: the general engine's ev, and how far it is
-- from the ev that the paper's method gives for an infinite shoe.
select
    games.game,
    edges.dealer,
    games.decks,
    games.ev,
    games.ev - edges.ev as difference
from five_card_games as games
inner join five_card_edges as edges on 'S' || games.dealer_stands_on = edges.dealer
where
    games.double_on = 'ND' and games.surrender = 'NS'
    and games.max_hands = 1 and games.natural_pays = 1
