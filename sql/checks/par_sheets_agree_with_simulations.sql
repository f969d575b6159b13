-- Par sheets that are further from their game's simulation than chance could put them.
select sheets.game
from par_sheets as sheets
inner join simulated_checks as dealt using (game)
where
    sheets.sample is null
    and dealt.rounds >= 100000
    and (
        abs(sheets.ev - dealt.ev_chart) > 1e-12
        or abs(sheets.sd - dealt.sd) > 6 * dealt.sd_error + sheets.variance_bound
        or abs(sheets.win - dealt.win) > 6 * dealt.win_error + sheets.error_bound
        or abs(sheets.lose - dealt.lose) > 6 * dealt.lose_error + sheets.error_bound
    )
