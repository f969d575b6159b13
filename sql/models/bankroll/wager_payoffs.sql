-- One row per wager and payoff: its probability, with a binomial error where it is simulated.
select
    chances.wager,
    chances.payoff,
    chances.probability,
    sqrt(chances.probability * (1 - chances.probability) / sources.sample) as probability_error
from wager_chances as chances
inner join wager_sources as sources using (wager)
