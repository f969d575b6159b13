-- One row per contest and dealer: the solution of the matrix game, and what a player who is not
-- held to its rows earns against the dealer's part of it.
select
    solutions.*,
    reply.ev as ev_best_reply
from five_card_matrix_solutions as solutions
inner join five_card_trials as reply using (contest)
where reply.trial = 'matrix'
