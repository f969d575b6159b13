-- One row per contest and dealer: the equilibrium of the whole game, and the most that either
-- side could make of it by changing alone.
select
    solutions.*,
    played.ev as ev_against_dealer,
    reply.ev as ev_best_reply
from five_card_mixture_solutions as solutions
left join five_card_trials as played
    on solutions.contest = played.contest and solutions.dealer = played.trial
left join five_card_trials as reply
    on solutions.contest = reply.contest and reply.trial = 'mixture'
