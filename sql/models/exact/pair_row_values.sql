-- One row per case and row of pairs that the shoe can deal: each action's value as shown.
select
    case_id,
    row_id,
    false as needs_longer,
    as_shown(means.stand, p_over) as stand,
    as_shown(means.hit, p_over) as hit,
    as_shown(means.doubled, p_over) as "double",
    as_shown(means.split, p_over) as split,
    as_shown(means.surrender, p_over) as surrender
from pair_means as means
