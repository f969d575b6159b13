-- One row per set of rules, strategy, dealer, upcard, two-card hand and legal first action.
-- 'paper' is the paper's game. 'added' allows doubling (not of a natural) and early surrender
-- (not against an ace), and pays a natural 2:1. 'play' is to hit or stand by the strategy.
with played as (
    select
        *,
        total = 21 as is_natural
    from five_card_strategy_values
),

-- A doubled hand that busts joins no row, and so counts as neither won nor pushed.
doubled as (
    select
        standing.dealer,
        standing.upcard,
        draws.total,
        draws.is_soft,
        2 * (sum(draws.probability * (2 * standing.win + standing.push)) - 1) as ev
    from five_card_draws as draws
    inner join five_card_standing as standing
        on
            draws.next_total = standing.total
            and draws.next_is_soft = standing.is_soft
            and draws.cards + 1 = standing.cards
    where draws.cards = 2
    group by all
),

actions as (
    select
        played.strategy,
        played.dealer,
        played.upcard,
        played.total,
        played.is_soft,
        unnest(['paper', 'added', 'added', 'added']) as rules,
        unnest(['play', 'play', 'double', 'surrender']) as first_action,
        unnest([
            played.ev,
            played.ev + if(played.is_natural, played.win, 0),
            if(played.is_natural, null, doubled.ev),
            if(played.upcard = 1, null, -0.5)
        ]) as ev
    from played
    inner join doubled using (dealer, upcard, total, is_soft)
)

select * from actions
where ev is not null
