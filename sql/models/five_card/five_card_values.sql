-- One row per dealer, upcard and hand of two to four cards: the paper's W, D, E (standing) and
-- w, d, e (hitting, then playing best), and the decision.
-- Backward induction: a hit adds one card, so each step solves the hands with one card fewer.
-- A bust joins no row, and so adds nothing to the chances to win and to push.
with recursive solved as (
    select
        dealer,
        upcard,
        total,
        is_soft,
        cards,
        win as stand_win,
        push as stand_push,
        0::double as hit_win,
        0::double as hit_push,
        false as hits
    from five_card_standing
    where cards = 5

    union all

    select
        standing.dealer,
        standing.upcard,
        standing.total,
        standing.is_soft,
        standing.cards,
        standing.win as stand_win,
        standing.push as stand_push,
        coalesce(hitting.win, 0) as hit_win,
        coalesce(hitting.push, 0) as hit_push,
        beats(2 * hit_win + hit_push, 2 * stand_win + stand_push) as hits
    from five_card_standing as standing
    -- This reads the step before, so it cannot be a CTE of its own.
    left join ( -- noqa: ST05
        select
            solved.dealer,
            solved.upcard,
            draws.total,
            draws.is_soft,
            sum(draws.probability * if(solved.hits, solved.hit_win, solved.stand_win)) as win,
            sum(draws.probability * if(solved.hits, solved.hit_push, solved.stand_push)) as push
        from solved
        inner join five_card_draws as draws
            on
                solved.total = draws.next_total
                and solved.is_soft = draws.next_is_soft
                and solved.cards = draws.cards + 1
        group by all
    ) as hitting using (dealer, upcard, total, is_soft)
    where standing.cards = (select min(longer.cards) - 1 from solved as longer)
)

select
    dealer,
    upcard,
    total,
    is_soft,
    cards,
    stand_win,
    stand_push,
    2 * stand_win + stand_push - 1 as ev_stand,
    hit_win,
    hit_push,
    2 * hit_win + hit_push - 1 as ev_hit,
    if(hits, 'hit', 'stand') as best
from solved
where cards < 5
