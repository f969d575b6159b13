-- One row per game: what playing by the exact cards gains in a round, over playing by the total.
-- For hard 16 against a ten, the total's play is whichever of hit and stand does better overall.
with decisions as (
    select
        game,
        better,
        -- A hand that splits or surrenders never faces the choice.
        if(best = better, probability * hit_minus_stand, 0) as hitting_gains
    from thorp_sixteens
),

sixteens as (
    select
        game,
        count(*) as sixteens,
        count(*) filter (where better = 'stand') as sixteens_standing,
        sum(greatest(hitting_gains, 0)) - greatest(sum(hitting_gains), 0) as gain_on_sixteens
    from decisions
    group by game
)

select
    sixteens.*,
    edges.ev - edges.ev_chart as gain_on_all_hands
from sixteens
inner join thorp_edges as edges using (game)
where edges.upcard is null
