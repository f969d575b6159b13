-- One row per game, pay table and set of card values dealt: its share of the bet's ev.
with by_kind as (
    select
        game_id,
        pay_table,
        start_id,
        outcome,
        dealer_cards,
        fsum(probability * pays) as share
    from side_bet_results
    inner join side_bet_pays using (line)
    group by all
)

select
    game_id,
    by_kind.pay_table,
    endings.dealt + endings.drawn as tally,
    fsum(by_kind.share * endings.probability / kinds.probability) as share
from by_kind
inner join side_bet_kinds as kinds using (game_id, start_id, outcome, dealer_cards)
inner join side_bet_endings as endings using (game_id, start_id, outcome, dealer_cards)
group by all
