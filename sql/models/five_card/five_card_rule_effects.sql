-- One row per dealer and set of the rules that the paper adds, in the infinite shoe:
-- the general engine's ev, and its gain over the paper's game.
select
    game,
    'S' || dealer_stands_on as dealer,
    double_on != 'ND' as doubles,
    surrender != 'NS' as surrenders,
    max_hands > 1 as splits,
    natural_pays > 1 as natural_pays_double,
    doubles::integer + surrenders::integer + splits::integer + natural_pays_double::integer
        as rules_added,
    ev,
    ev - first(ev) over (partition by dealer order by rules_added) as effect
from five_card_games
where decks is null and dealer_stands_on in (16, 17)
