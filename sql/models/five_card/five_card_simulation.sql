-- One row per number of rounds played so far and result: the simulated share beside the exact one.
with batches as (
    unpivot five_card_batches on win, push, lose into name result value occurrences
),

running as (
    select
        result,
        (sum(rounds) over so_far)::bigint as rounds,
        sum(occurrences) over so_far / sum(rounds) over so_far as estimate
    from batches
    window so_far as (partition by result order by batch)
)

select
    running.rounds,
    running.result,
    running.estimate,
    sqrt(running.estimate * (1 - running.estimate) / running.rounds) as standard_error,
    case running.result
        when 'win' then edges.win
        when 'push' then edges.push
        else edges.lose
    end as exact
from running
cross join five_card_edges as edges
where edges.dealer = 'S17'
