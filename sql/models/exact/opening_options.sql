-- One row per play, upcard and two-card hand: the value of each option but splitting.
-- A play is a rule set less its payout, which changes no decision.
-- Values are unconditional, and null where the rules bar the action. A natural's value leaves
-- out its winnings, which are `natural_wins` times the payout.
with priced as (
    select
        plays.play_id,
        plays.enumeration,
        hands.upcard,
        hands.hand_id,
        hands.total_row,
        hands.chart_row,
        hands.pair,
        hands.is_natural,
        hands.probability,
        hands.p_natural,
        plays.max_hands > 1 and hands.pair is not null as may_split,
        plays.double_after_split,
        if(hands.is_natural, 1 - hands.p_natural - hands.p_five, 0) as natural_wins,
        if(hands.is_natural, -hands.p_five, hands.stand - hands.p_natural) as stand,
        hands.hit - hands.p_natural as hit,
        case
            when not hands.is_natural and case plays.double_on
                when 'DA2' then true
                when 'D9' then hands.total between 9 and 11
                when 'D10' then hands.total between 10 and 11
                when 'D11' then hands.total = 11
            end then 2 * hands.one_card - if(plays.peek, 1, 2) * hands.p_natural
        end as doubled,
        case
            when hands.is_natural then null
            when plays.surrender = 'LS' then -0.5 - 0.5 * hands.p_natural
            when plays.surrender = 'ES' or (plays.surrender = 'ES10' and hands.upcard != 1)
                then -0.5
        end as surrender
    from opening_hands as hands
    inner join rule_sets as plays on hands.enumeration = plays.enumeration
    where plays.game_id = plays.play_id
)

-- `followed_cells` is empty under best play, which leaves the code null.
select
    priced.* exclude (total_row, double_after_split, may_split),
    -- A pair whose cell offers nothing that the rules allow plays its total's row.
    case
        when pairs.code is null then totals.code
        when pairs.code = 'Rp' and priced.surrender is not null then 'Rp'
        when pairs.code in ('P', 'Rp') and not priced.may_split then totals.code
        else pairs.code
    end as code,
    -- A split hand plays as the same cards would unsplit.
    priced.double_after_split and priced.doubled is not null and coalesce(
        totals.code in ('Dh', 'Ds'), beats(priced.doubled, greatest(priced.stand, priced.hit))
    ) as doubles_after_split
from priced
left join followed_cells as totals
    on
        priced.play_id = totals.play_id and priced.upcard = totals.upcard
        and priced.total_row = totals.chart_row and totals.min_cards = 2
left join followed_cells as pairs
    on
        priced.play_id = pairs.play_id and priced.upcard = pairs.upcard
        and priced.chart_row = pairs.chart_row and starts_with(pairs.chart_row, 'pair')
