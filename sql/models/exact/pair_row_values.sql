-- One row per case and row of pairs that the shoe can deal: each action's value as shown.
select
    means.case_id,
    means.row_id,
    false as needs_longer,
    as_shown(means.stand, means.p_over) as stand,
    as_shown(means.hit, means.p_over) as hit,
    as_shown(means.doubled, means.p_over) as "double",
    as_shown(means.split, means.p_over) as split,
    as_shown(means.surrender, means.p_over) as surrender
from pair_means as means
