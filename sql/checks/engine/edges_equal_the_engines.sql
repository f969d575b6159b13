-- Columns whose share of a round, as the SQL decides and sums it, is not the engine's own sum.
select
    game_id,
    dealer,
    column_shares.share,
    engine_shares.share as engine_share
from column_shares
full join engine_shares using (game_id, dealer)
where not coalesce(abs(column_shares.share - engine_shares.share) < 1e-12, false)
