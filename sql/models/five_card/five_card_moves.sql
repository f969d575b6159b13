-- One row per set of rules, dealer, upcard, hand of two to four cards and legal action, with its
-- `gain`: the ev of the rounds that the action ends. Only a hit can leave another choice to make.
-- 'paper' is the paper's game. 'added' allows doubling (not of a natural) and early surrender
-- (not against an ace), and pays a natural 2:1.
with hands as (
    select
        *,
        cards = 2 and total = 21 as is_natural,
        2 * win + push - 1 as ev_stand
    from five_card_standing
),

drawn as (
    select
        hands.dealer,
        hands.upcard,
        draws.total,
        draws.is_soft,
        draws.cards,
        -- A bust joins no row, and so is what these chances leave.
        sum(draws.probability) - 1 as busting,
        sum(draws.probability * hands.ev_stand) as then_standing
    from five_card_draws as draws
    inner join hands
        on
            draws.next_total = hands.total
            and draws.next_is_soft = hands.is_soft
            and draws.cards + 1 = hands.cards
    group by all
),

gains as (
    select
        hands.*,
        coalesce(drawn.busting + if(hands.cards = 4, drawn.then_standing, 0), -1) as hitting,
        2 * (drawn.busting + drawn.then_standing) as doubling
    from hands
    left join drawn using (dealer, upcard, total, is_soft, cards)
    where hands.cards < 5
),

moves as (
    select
        dealer,
        upcard,
        total,
        is_soft,
        cards,
        unnest(['paper', 'paper', 'added', 'added', 'added', 'added']) as rules,
        unnest(['stand', 'hit', 'stand', 'hit', 'double', 'surrender']) as action,
        unnest([
            ev_stand,
            hitting,
            ev_stand + if(is_natural, win, 0),
            hitting,
            if(cards = 2 and not is_natural, doubling, null),
            if(cards = 2 and upcard != 1, -0.5, null)
        ]) as gain
    from gains
)

select * from moves
where gain is not null
