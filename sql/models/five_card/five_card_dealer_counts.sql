-- One row per dealer, upcard and outcome that can occur: the paper's a(x,y) and P(y|x).
-- Ten, jack, queen and king have the same counts, so upcard 10 holds those of one of them.
with final_totals as (
    select
        dealers.dealer,
        totals.upcard,
        totals.sequences,
        totals.total_2 = 21 as is_natural,
        totals.hard_5,
        -- Null when the dealer has to take a fifth card.
        case
            when totals.hard_2 >= dealers.stands_on or totals.total_2 >= dealers.stands_on_soft
                then totals.total_2
            when totals.hard_3 >= dealers.stands_on or totals.total_3 >= dealers.stands_on_soft
                then totals.total_3
            when totals.hard_4 >= dealers.stands_on or totals.total_4 >= dealers.stands_on_soft
                then totals.total_4
        end as total
    from five_card_running_totals as totals
    cross join five_card_dealers as dealers
),

counts as (
    select
        dealer,
        upcard,
        case
            when is_natural then 'natural'
            when coalesce(total, hard_5) > 21 then 'bust'
            when total is null then 'five'
            else total::varchar
        end as outcome,
        sum(sequences) as sequences
    from final_totals
    group by all
)

select
    dealer,
    upcard::integer as upcard,
    outcome,
    (sequences // if(upcard = 10, 4, 1))::integer as sequences,
    sequences / sum(sequences) over (partition by dealer, upcard) as probability
from counts
