-- One row per upcard and outcome of the dealer who stands on 17: the count that the paper prints,
-- the right one, and the one that results from making the paper's three slips on purpose.
with slipped_totals as (
    select
        upcard,
        sequences,
        total_2,
        total_3,
        -- First slip: at four cards an ace counts 11 only if the first ace is the third card.
        if(first_ace = 3, total_4, hard_4) as slipped_4,
        -- Second slip: that ace never drops back to 1.
        hard_5 + slipped_4 - hard_4 as slipped_5
    from five_card_running_totals
),

final_totals as (
    select
        *,
        case
            when total_2 >= 17 then total_2
            when total_3 >= 17 then total_3
            when slipped_4 >= 17 then slipped_4
        end as total
    from slipped_totals
),

slipped as (
    select
        upcard,
        case
            when total_2 = 21 then 'natural'
            when coalesce(total, slipped_5) > 21 then 'bust'
            when total is not null then total::varchar
            -- Third slip: five cards totalling 16 or less are filed under 21.
            when slipped_5 <= 16 then '21'
            else 'five'
        end as outcome,
        sum(sequences) // if(upcard = 10, 4, 1) as sequences
    from final_totals
    group by upcard, outcome
),

exact as (
    select * from five_card_dealer_counts
    where dealer = 'S17'
)

select
    printed.upcard::integer as upcard,
    printed.outcome,
    printed.sequences::integer as printed,
    coalesce(exact.sequences, 0) as exact,
    coalesce(slipped.sequences, 0)::integer as with_slips
from five_card_printed_counts as printed
left join exact using (upcard, outcome)
left join slipped using (upcard, outcome)
