-- One row per case and row of pairs that the shoe can deal: each action's mean value.
select
    case_id,
    row_id,
    weighted_avg(columns('^(p_over|stand|hit|doubled|split|surrender)$'), probability)
from pair_values
group by all
