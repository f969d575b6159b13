-- One row per dealer and set of the rules that the paper adds, in the infinite shoe:
-- the general engine's ev, and its gain over the paper's game.
select
    game,
    split_part(game, ' ', 2) as dealer,
    not contains(game, ' ND ') as doubles,
    not contains(game, ' NS ') as surrenders,
    not contains(game, ' SP1 ') as splits,
    not contains(game, ' 1:1 ') as natural_pays_double,
    doubles::integer + surrenders::integer + splits::integer + natural_pays_double::integer
        as rules_added,
    ev,
    ev - first(ev) over (partition by dealer order by rules_added) as effect
from five_card_games
where decks is null and dealer in ('S16', 'S17')
