-- Cases whose value, as the SQL decides and sums it, is not the engine's own sum.
select
    case_id,
    case_values.share,
    engine_shares.share as engine_share
from case_values
full join engine_shares using (case_id)
where not coalesce(abs(case_values.share - engine_shares.share) < 1e-12, false)
