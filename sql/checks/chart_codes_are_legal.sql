-- Cells whose first choice the rules bar.
select
    charts.game,
    charts.chart_row,
    charts.upcard,
    charts.code
from charts
inner join games using (game)
where
    charts.code not in ('H', 'S')
    and not coalesce(charts.min_cards = 2 and case
        when charts.code in ('Dh', 'Ds') then case games.double_on
            when 'DA2' then true
            when 'D9' then charts.chart_row in ('hard 9', 'hard 10', 'hard 11', 'pair 5')
            when 'D10' then charts.chart_row in ('hard 10', 'hard 11', 'pair 5')
            when 'D11' then charts.chart_row = 'hard 11'
        end
        when charts.code = 'P' then games.max_hands > 1 and starts_with(charts.chart_row, 'pair')
        when charts.code in ('Rh', 'Rs', 'Rp')
            then games.surrender in ('LS', 'ES') or (games.surrender = 'ES10' and charts.upcard > 1)
    end, false)
