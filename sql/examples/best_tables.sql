-- The six-deck games with the lowest house edge that lack early surrender
select
    game,
    round(-100 * ev_chart, 3) as house_edge_percent
from games
where decks = 6 and surrender in ('NS', 'LS')
order by house_edge_percent, game
limit 5
