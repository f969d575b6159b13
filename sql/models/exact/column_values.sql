-- One row per game and column of its chart: its chance, and its share of the value of a round
-- under best play and under the chart.
select
    game_cases.game_id,
    game_cases.dealer,
    best.probability,
    best.share,
    chart.share as chart_share
from game_cases
inner join case_values as best using (case_id)
inner join chart_case_values as chart using (case_id)
