-- One row per game, chart cell and legal action: its value as shown.
with shown as (
    select *
    from charts
    inner join game_cases using (game_id, dealer)
    inner join case_halves using (case_id, play_id)
    inner join cell_values using (is_pair, owner_id, play_id, row_id)
)

select
    game,
    chart_row,
    min_cards,
    dealer,
    upcard,
    action,
    ev,
    counts_longer_hands and action in ('stand', 'hit') as counts_longer_hands,
    follows_chart,
    second_choice_gain
from shown
unpivot (ev for action in (stand, hit, "double", split, surrender, zap))
