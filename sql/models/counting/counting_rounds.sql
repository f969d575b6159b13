-- One row per shoe: the value of a round under best play, and what insurance adds where it pays.
with insurance as (
    select
        play_id,
        sum(probability * greatest(3 * p_natural - 1, 0) / 2 order by hand_id) as insurance
    from opening_hands
    group by all
)

select
    game_id,
    sum(case_values.share order by case_id) as ev,
    coalesce(sum(insurance.insurance) filter (where game_cases.dealer = 'A'), 0) as insurance
from game_cases
inner join case_values using (case_id)
left join insurance using (play_id)
group by all
