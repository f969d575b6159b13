-- One row per footnote to table 4a and hand that calls for its standing number in place of the
-- table's own: the hand stands on a lower number, or hits just below a higher one.
with footnotes as (
    select
        footnotes.*,
        footnotes.standing_number > if(footnotes.is_soft, usual.soft, usual.hard) as is_higher
    from thorp_printed_footnotes as footnotes
    inner join thorp_printed_standing_numbers as usual using (game, upcard)
)

select
    footnotes.game,
    footnotes.footnote,
    footnotes.upcard,
    footnotes.is_soft,
    footnotes.standing_number,
    hands.hand,
    hands.cards,
    hands.hit_minus_stand
from footnotes
inner join thorp_hands as hands using (game, upcard, is_soft)
where
    hands.total = footnotes.standing_number - footnotes.is_higher::integer
    and beats(hands.hit_minus_stand, 0) = footnotes.is_higher
