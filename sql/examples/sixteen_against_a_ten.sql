-- The three-card hands of hard 16 that should stand against a ten
select
    hand,
    round(ev_stand - ev_hit, 6) as gain_by_standing
from hand_values
where
    game = '1D S17 DA2 DAS SP4 NRSA NHSA PEEK NS 3:2'
    and chart_row = 'hard 16' and cards = 3 and upcard = 10 and best = 'stand'
order by gain_by_standing desc
