-- One row per contest and trial of the linear programs' answers, by backward induction.
-- The trials 'mixture' and 'matrix' give the player's best reply to the dealer's mixture in the
-- whole game and in the matrix game. One named after a dealer gives the mixed play against it.
-- The player cannot tell the dealers of a mixture apart, so each gain is averaged over them.
with recursive opponents as (
    select
        contest,
        dealer,
        unnest(['mixture', 'matrix', dealer]) as trial,
        unnest([mixture.dealer_share, matrix.dealer_share, 1]) as share
    from five_card_mixture_solutions as mixture
    inner join five_card_matrix_solutions as matrix using (contest, dealer)
),

gains as (
    select
        opponents.contest,
        opponents.trial,
        moves.upcard,
        moves.total,
        moves.is_soft,
        moves.cards,
        moves.action,
        sum(opponents.share * moves.gain) as gain
    from opponents
    inner join five_card_entrants using (contest, dealer)
    inner join five_card_moves as moves using (rules, dealer)
    group by all
),

choices as (
    select
        gains.*,
        gains.trial in ('mixture', 'matrix') as is_free,
        play.share
    from gains
    left join five_card_mixed_play as play using (contest, upcard, total, is_soft, cards, action)
    where is_free or play.share is not null
),

solved as (
    select
        contest,
        trial,
        upcard,
        total,
        is_soft,
        cards,
        if(is_free, max(gain), sum(share * gain)) as ev
    from choices
    where cards = 4
    group by contest, trial, is_free, upcard, total, is_soft, cards

    union all

    select
        choices.contest,
        choices.trial,
        choices.upcard,
        choices.total,
        choices.is_soft,
        choices.cards,
        if(
            choices.is_free,
            max(choices.gain + coalesce(later.ev, 0)),
            sum(choices.share * (choices.gain + coalesce(later.ev, 0)))
        ) as ev
    from choices
    -- This reads the step before, so it cannot be a CTE of its own.
    left join ( -- noqa: ST05
        select
            solved.contest,
            solved.trial,
            solved.upcard,
            draws.total,
            draws.is_soft,
            'hit' as action,
            sum(draws.probability * solved.ev) as ev
        from solved
        inner join five_card_draws as draws
            on
                solved.total = draws.next_total
                and solved.is_soft = draws.next_is_soft
                and solved.cards = draws.cards + 1
        group by all
    ) as later using (contest, trial, upcard, total, is_soft, action)
    where choices.cards = (select min(longer.cards) - 1 from solved as longer)
    group by
        choices.contest, choices.trial, choices.is_free,
        choices.upcard, choices.total, choices.is_soft, choices.cards
)

select
    solved.contest,
    solved.trial,
    sum(deals.probability * solved.ev) as ev
from solved
inner join five_card_deals as deals using (upcard, total, is_soft, cards)
group by all
