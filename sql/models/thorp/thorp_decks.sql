-- Table 4-1. One row per game and altered shoe: each deck holds `per_deck` cards of one value.
-- Play is the best for the altered shoe.
select
    altered.game,
    altered.card,
    altered.per_deck,
    -- The ten-count: other cards for each ten.
    if(altered.card = 10, 36, 32 + altered.per_deck)
    / if(altered.card = 10, nullif(altered.per_deck, 0), 16) as others_per_ten,
    altered.ev,
    altered.ev - whole.ev as effect
from thorp_altered_shoes as altered
inner join thorp_edges as whole using (game)
where whole.upcard is null
