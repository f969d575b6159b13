-- One row per game, pay table and line, whether or not the line can be reached.
with games as (
    select distinct
        game_id,
        game
    from side_bet_shoes
),

reached as (
    select
        game_id,
        line,
        sum(ways) as ways,
        fsum(probability) as probability
    from side_bet_results
    group by all
)

select
    pays.*,
    games.*,
    if(count(reached.ways) over () > 0, coalesce(reached.ways, 0), null) as combinations,
    coalesce(reached.probability, 0) as probability,
    coalesce(reached.probability * pays.pays, 0) as "return"
from side_bet_pays as pays
cross join games
left join reached using (game_id, line)
