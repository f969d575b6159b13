-- Par sheets whose payoffs miss the engine's mean, or the variance that was found apart from them.
with totals as (
    select
        game,
        sum(probability) as probability,
        sum(probability * payoff) as mean,
        sum(probability * payoff ^ 2) as mean_square,
        max(payoff ^ 2) as most_square
    from par_payoffs
    group by game
)

select sheets.game
from par_sheets as sheets
left join totals using (game)
where
    sheets.sample is null
    and (
        abs(totals.probability - 1) < 1e-12
        and abs(totals.mean - sheets.ev) < 1e-12
        and abs(totals.mean_square - sheets.ev ^ 2 - sheets.variance)
        < 1e-10 + sheets.error_bound * totals.most_square
    ) is not true
