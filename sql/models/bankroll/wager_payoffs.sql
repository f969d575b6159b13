-- One row per wager and payoff: its probability, which has no sampling error.
select
    wager,
    payoff,
    probability,
    null::double as probability_error
from wager_chances
