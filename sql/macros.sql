-- The small rules that several models share.

-- Values this close are equal: a parallel sum of doubles varies in its last bits.
create macro tie() as 1e-12;

create macro beats(challenger, holder) as coalesce(challenger > holder + tie(), false);

-- The best legal action. Illegal ones are null, and a tie goes to the earlier argument.
create macro best_action(stand, hit, doubled, split, surrender) as
case
    when beats(surrender, greatest(stand, hit, doubled, split)) then 'surrender'
    when beats(split, greatest(stand, hit, doubled)) then 'split'
    when beats(doubled, greatest(stand, hit)) then 'double'
    when beats(hit, stand) then 'hit'
    else 'stand'
end;

create macro value_of(chosen, stand, hit, doubled, split, surrender) as
case chosen
    when 'stand' then stand
    when 'hit' then hit
    when 'double' then doubled
    when 'split' then split
    when 'surrender' then surrender
end;

-- A chart cell: its first choice, and what to do where that is not allowed.
create macro chart_code(chosen, fallback) as
case chosen
    when 'stand' then 'S'
    when 'hit' then 'H'
    when 'split' then 'P'
    else if(chosen = 'double', 'D', 'R') || if(fallback = 'split', 'p', left(fallback, 1))
end;

create macro code_hits(code) as code in ('H', 'Dh', 'Rh');

-- Under PEEK a value is shown given that the dealer has no natural, which takes one bet.
create macro as_shown(ev, p_natural, peek) as
if(peek, (ev + p_natural) / nullif(1 - p_natural, 0), ev);
