-- One row per hand and upcard where the paper's procedure, on its printed counts, decides otherwise
-- than the exact strategy, with what that one decision costs in the true game.
select
    exact.total,
    exact.is_soft,
    exact.cards,
    exact.upcard,
    if(paper.hits, 'hit', 'stand') as paper,
    exact.best,
    abs(exact.ev_hit - exact.ev_stand) as cost
from five_card_values as exact
inner join five_card_procedure as paper using (upcard, total, is_soft)
where
    exact.dealer = 'S17'
    and paper.strategy = 'printed counts'
    and paper.hits != (exact.best = 'hit')
