-- The variant with the lowest house edge in each family
select
    family,
    game,
    round(-100 * ev_chart, 3) as house_edge_percent
from variant_games
qualify row_number() over (partition by family order by ev_chart desc, game asc) = 1
order by family;
