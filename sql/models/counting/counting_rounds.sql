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
    sum(column_shares.share order by dealer) as ev,
    coalesce(sum(insurance.insurance) filter (where dealer = 'A'), 0) as insurance
from column_shares
inner join game_cases using (game_id, dealer)
left join insurance using (play_id)
group by all
