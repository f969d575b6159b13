-- One row per game, chart cell and legal action: its value as shown.
with shown as (
    select *
    from charts
    inner join total_values using (play_id, row_id)
    union all by name
    select *
    from charts
    inner join pair_row_values using (case_id, row_id)
)

select
    game,
    chart_row,
    min_cards,
    dealer,
    upcard,
    action,
    ev,
    needs_longer and action in ('stand', 'hit') as counts_longer_hands
from shown
unpivot (ev for action in (stand, hit, "double", split, surrender))
