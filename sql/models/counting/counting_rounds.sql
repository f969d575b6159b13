-- One row per shoe: the value of a round under best play, and what insurance adds where it pays.
with insurance as (
    select
        play_id,
        sum(probability * greatest(3 * p_natural - 1, 0) / 2 order by hand_id) as insurance
    from opening_values
    where upcard = 1
    group by all
)

select
    rule_sets.game_id,
    sum(round_values.share order by round_values.upcard) as ev,
    any_value(insurance.insurance) as insurance
from round_values
inner join rule_sets using (game_id)
left join insurance using (play_id)
group by all
