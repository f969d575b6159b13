-- Tables 2a and 2b. One row per game, upcard, total and set of hands: hit minus stand, averaged
-- over those hands by probability. Thorp's tables are those of `two cards`.
with members as (
    select
        *,
        unnest([
            if(cards = 2, 'two cards', 'three or more cards'),
            if(cards = 2 and not is_pair, 'two cards, no pairs', null)
        ]) as hands
    from thorp_hands
)

select
    game,
    hands,
    is_soft,
    total,
    upcard,
    -- Hands weigh alike where best play reaches none of them.
    weighted_avg(hit_minus_stand, weight + 1e-200) as hit_minus_stand
from members
where hands is not null
group by all
