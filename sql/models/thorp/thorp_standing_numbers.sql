-- One row per game, upcard and set of hands: the least hard total (MH) and the least soft total
-- (MS) from which standing is right at every higher total, and the book's where it has them.
with hitting as (
    select
        game,
        hands,
        upcard,
        max(total) filter (where not is_soft and beats(hit_minus_stand, 0)) as hard,
        max(total) filter (where is_soft and beats(hit_minus_stand, 0)) as soft
    from thorp_hit_or_stand
    where hands != 'two cards, no pairs'
    group by all
)

select
    hitting.game,
    hitting.hands,
    hitting.upcard,
    coalesce(hitting.hard + 1, 4) as hard,
    coalesce(hitting.soft + 1, 12) as soft,
    printed.hard as printed_hard,
    printed.soft as printed_soft
from hitting
left join thorp_printed_standing_numbers as printed using (game, upcard)
