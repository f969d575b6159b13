-- One row per dealer and shoe of the paper's game: the general engine's ev, and how far it is
-- from the ev that the paper's method gives for an infinite shoe.
select
    games.game,
    edges.dealer,
    games.decks,
    games.ev,
    games.ev - edges.ev as difference
from five_card_games as games
inner join five_card_edges as edges on split_part(games.game, ' ', 2) = edges.dealer
where list_has_all(string_split(games.game, ' '), ['ND', 'NS', 'SP1', '1:1'])
