-- One row per wager, flat bet and pace: the first bets placed in an hour, and their expected loss.
select
    wagers.wager,
    paces.bet,
    paces.pace,
    paces.bet * paces.pace as action_per_hour,
    wagers.house_edge * action_per_hour as loss_per_hour
from wagers
cross join bets_and_paces as paces
