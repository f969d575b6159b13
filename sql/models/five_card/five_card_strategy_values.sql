-- One row per strategy, dealer, upcard and two-card hand: the chances to win and to push when the
-- strategy is followed. It is the induction of five_card_values with the decisions given.
with recursive choices as (
    select
        strategies.strategy,
        strategies.hits,
        standing.*
    from five_card_strategies as strategies
    inner join five_card_standing as standing using (upcard, total, is_soft, cards)
),

strategy_names as (
    select distinct strategy from five_card_strategies
),

played as (
    select
        strategy_names.strategy,
        standing.dealer,
        standing.upcard,
        standing.total,
        standing.is_soft,
        standing.cards,
        standing.win,
        standing.push
    from five_card_standing as standing
    cross join strategy_names
    where standing.cards = 5

    union all

    select
        choices.strategy,
        choices.dealer,
        choices.upcard,
        choices.total,
        choices.is_soft,
        choices.cards,
        if(choices.hits, coalesce(hitting.win, 0), choices.win) as win,
        if(choices.hits, coalesce(hitting.push, 0), choices.push) as push
    from choices
    -- This reads the step before, so it cannot be a CTE of its own.
    left join ( -- noqa: ST05
        select
            played.strategy,
            played.dealer,
            played.upcard,
            draws.total,
            draws.is_soft,
            sum(draws.probability * played.win) as win,
            sum(draws.probability * played.push) as push
        from played
        inner join five_card_draws as draws
            on
                played.total = draws.next_total
                and played.is_soft = draws.next_is_soft
                and played.cards = draws.cards + 1
        group by all
    ) as hitting using (strategy, dealer, upcard, total, is_soft)
    where choices.cards = (select min(longer.cards) - 1 from played as longer)
)

select
    *,
    2 * win + push - 1 as ev
from played
where cards = 2
