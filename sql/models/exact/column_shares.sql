-- One row per game and column of its chart: its chance, and its share of the value of a round.
select
    game_cases.game_id,
    game_cases.dealer,
    case_values.probability,
    case_values.share
from game_cases
inner join case_values using (case_id)
where case_values.probability > 0
